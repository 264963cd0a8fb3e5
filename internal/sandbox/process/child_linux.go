package process

import "syscall"

// A group of its own keeps Ctrl-C from the child, so that the parent decides the order of shutdown.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
