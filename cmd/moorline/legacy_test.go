package main

import "testing"

func TestCommandsTakeTheControllersCommandLine(t *testing.T) {
	for _, name := range []string{"plan", "status", "iam-policy"} {
		cmd, args, err := rootCommand().Find([]string{name, "--cluster-name=prod", "--sync-period=1h", "--metrics-bind-addr=:8080", "--leader-elect", "--webhook-bind-port=9443"})
		if err == nil {
			err = cmd.ParseFlags(args)
		}
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
