//go:build !linux

package process

import "syscall"

// Only Linux has a parent-death signal. Elsewhere the child stays in our group and ends with the terminal's job.
func childAttributes() *syscall.SysProcAttr { return nil }
