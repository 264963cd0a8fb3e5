// Package aws holds no code. Below it are client, the one way to AWS; inventory,
// which remembers reads; and one package of resource kinds for each service. The
// tests here drive those kinds together, through the planner.
package aws
