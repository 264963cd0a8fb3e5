package harness

import (
	"bytes"
	"errors"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/moorline/moorline/internal/sandbox/cluster"
)

// CLI is the name, in the call log, of the commands that Moorline runs.
const CLI = "cli"

// Result is how a command ended.
type Result struct {
	Stdout, Stderr string
	Code           int
}

// Moorline runs a command other than run, such as plan, against the world.
func (w *World) Moorline(stdin, command string, args ...string) Result {
	w.t.Helper()
	return w.runCommand(stdin, append(w.aimed(command), args...))
}

// MoorlineWith is Moorline with one more variable in its environment.
func (w *World) MoorlineWith(variable, command string) Result {
	w.t.Helper()
	return w.runCommand("", w.aimed(command), variable)
}

// aimed returns a command with the flags that lead it to this cluster and account.
func (w *World) aimed(command string) []string {
	aim := slices.DeleteFunc(w.ControllerArgs()[1:], func(flag string) bool {
		return strings.Contains(flag, "-addr=") || strings.HasPrefix(flag, "--leader-election")
	})
	return append([]string{command, "--aws-rate-multiplier=100"}, aim...)
}

// Accept runs `moorline accept`, which is given nothing but the kubeconfig.
func (w *World) Accept(args ...string) Result {
	w.t.Helper()
	return w.runCommand("", append([]string{"accept", "--kubeconfig=" + w.Cluster.Kubeconfig}, args...))
}

// CRDs returns what `moorline crds` prints for this cluster.
func (w *World) CRDs(flags ...string) string {
	w.t.Helper()
	result := w.runCommand("", append([]string{"crds"}, flags...))
	if result.Code != 0 || result.Stderr != "" {
		w.t.Fatalf("moorline crds: %s", result.Stderr)
	}
	return result.Stdout
}

// MoorlineInPod runs a command as `kubectl exec` would: with a controller's service account and one variable of its
// pod, and with no flags but for what the instance's metadata would tell.
func (w *World) MoorlineInPod(c *Controller, variable, command string) Result {
	w.t.Helper()
	return w.runCommand("", []string{command}, variable, "KUBECONFIG="+filepath.Join(w.dir, c.Name+".kubeconfig"), "CLUSTER_VPC_ID="+w.Fixture.VPCID)
}

func (w *World) runCommand(stdin string, args []string, env ...string) Result {
	w.t.Helper()
	moorline, err := Binary()
	w.Must(err)
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(w.Ctx, moorline, args...)
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = slices.Concat(os.Environ(), w.Env(CLI), env), strings.NewReader(stdin), &stdout, &stderr
	if err := cmd.Run(); !errors.As(err, new(*exec.ExitError)) {
		w.Must(err)
	}
	return Result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// ReadOnlyMoorline returns Moorline as a user who may only read the cluster. An attempt to write fails the test.
func (w *World) ReadOnlyMoorline() func(stdin, command string, args ...string) Result {
	w.t.Helper()
	r, err := startRelay(w.Cluster.Config, nil)
	w.Must(err)
	w.t.Cleanup(r.server.Close)
	r.hook.Store(new(Hook(func(rw http.ResponseWriter, req *http.Request, next http.Handler) {
		if req.Method != http.MethodGet {
			w.t.Errorf("a read-only command sent %s %s", req.Method, req.URL)
		}
		next.ServeHTTP(rw, req)
	})))
	kubeconfig := filepath.Join(w.dir, "read-only.kubeconfig")
	w.Must(cluster.WriteKubeconfig(kubeconfig, r.config))
	return func(stdin, command string, args ...string) Result {
		return w.Moorline(stdin, command, append(args, "--kubeconfig="+kubeconfig)...)
	}
}
