// Package elbv2 holds the resource kinds of Elastic Load Balancing: load
// balancers, target groups, listeners and rules. Of the internal packages it
// imports only stack, aws/client and aws/inventory.
package elbv2
