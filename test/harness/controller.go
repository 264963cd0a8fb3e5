package harness

import (
	"context"
	"fmt"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	dto "github.com/prometheus/client_model/go"
	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
	coordinationv1 "k8s.io/api/coordination/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/moorline/moorline/internal/sandbox/cluster"
	"github.com/moorline/moorline/internal/sandbox/process"
)

// fastFlags scale the controller's waits down as the simulator's are. A test's own flags override them.
var fastFlags = []string{"--sweep-period=1s", "--sync-period=10m", "--poll-period=200ms", "--drain-period=1s", "--move-overlap=1s", "--target-overlap=5s", "--aws-rate-multiplier=100", "--aws-lag-multiplier=0.04"}

// sparingCollector trades memory for processor time, of which tests have too little.
const sparingCollector = "GOGC=400"

// Controller is a `moorline run` process. It can be started again after it has ended.
type Controller struct {
	// Name is also its AWS access key, and so its name in the call log.
	Name string
	// Flags and Env are added to the harness's at each Start.
	Flags, Env []string
	// PolicyFlags are given to `moorline iam-policy`, under whose output it runs, besides those of Flags that bear on it.
	PolicyFlags []string
	// Unhurried leaves the periods and rate limits, the sources and the collector at their defaults, as benchmarks need.
	Unhurried bool

	w                       *World
	process                 *process.Process
	relay                   *relay
	hook                    Hook
	metricsAddr, healthAddr string
	life                    life
	kills                   atomic.Int64
}

// StartController starts a controller and waits until it is ready.
func (w *World) StartController(flags ...string) *Controller {
	w.t.Helper()
	c := w.NewController(flags...)
	c.Start()
	return c
}

// NewController prepares a controller without starting it.
func (w *World) NewController(flags ...string) *Controller {
	w.t.Helper()
	c := &Controller{
		Name: fmt.Sprintf("controller-%d", len(w.controllers)+1), Flags: flags,
		w: w, metricsAddr: w.FreeAddr(), healthAddr: w.FreeAddr(),
	}
	w.controllers = append(w.controllers, c)
	return c
}

// FreeAddr returns a loopback address for a process to listen on.
func (w *World) FreeAddr() string {
	w.t.Helper()
	addr, err := process.FreeAddr()
	w.Must(err)
	return addr
}

// Start launches the controller and waits until it is ready.
func (c *Controller) Start() {
	c.w.t.Helper()
	killsBefore := c.kills.Load()
	c.Launch()
	patience := Timeout
	if c.Unhurried {
		// It may have a benchmark's tens of thousands of objects to list.
		patience = 5 * time.Minute
	}
	ctx, cancel := context.WithTimeout(c.w.Ctx, patience)
	defer cancel()
	err := c.process.Await(ctx, func(context.Context) error { return c.Probe("/readyz") })
	// A hook that has killed it meanwhile sees to the next start.
	if c.kills.Load() == killsBefore {
		c.w.Must(err)
	}
}

// Launch starts the process and returns at once.
func (c *Controller) Launch() {
	w := c.w
	w.t.Helper()
	moorline, err := Binary()
	w.Must(err)
	program, err := controllerBinary()
	w.Must(err)
	kubeconfig := filepath.Join(w.dir, c.Name+".kubeconfig")
	if c.relay == nil {
		c.relay, err = startRelay(w.plane.serviceAccount, w.losses.thwartRestoring)
		w.Must(err)
		c.Intercept(c.hook)
		w.Must(cluster.WriteKubeconfig(kubeconfig, c.relay.config))
	}
	flags, env := c.Flags, slices.Concat(w.Env(c.Name), raceEnv, c.Env)
	if !c.Unhurried {
		flags, env = w.withSources(flags), append(env, sparingCollector)
	}
	if w.Sim != nil {
		w.Must(c.attachPolicy(moorline, slices.Concat(w.ControllerArgs(), flags)))
	}
	own := []string{"--kubeconfig=" + kubeconfig, "--metrics-bind-addr=" + c.metricsAddr, "--health-probe-bind-addr=" + c.healthAddr}
	if !c.Unhurried {
		own = append(own, fastFlags...)
	}
	c.process, err = process.Start(filepath.Join(w.dir, c.Name+".log"), env, program, slices.Concat(w.ControllerArgs(), own, flags)...)
	w.Must(err)
	c.life.begin(c.process)
}

// withSources leaves ACK's sources off in a world that has none of their services. They are half of what a start costs.
func (w *World) withSources(flags []string) []string {
	namesSources := slices.ContainsFunc(flags, func(flag string) bool { return strings.HasPrefix(flag, "--sources") })
	if w.Resources != nil || namesSources {
		return flags
	}
	return append([]string{"--sources=ingress,service,gateway,binding,accelerator,lattice"}, flags...)
}

// Stop sends SIGTERM and fails the test unless the controller exits cleanly.
func (c *Controller) Stop() {
	c.w.t.Helper()
	c.life.end()
	c.w.Must(c.process.Stop(Timeout))
}

// Restart stops the controller and starts it with other flags in place of those it had.
func (c *Controller) Restart(flags ...string) {
	c.w.t.Helper()
	c.Stop()
	c.Flags = flags
	c.Start()
}

// Kill ends the process with no chance to clean up. It may be called from a hook.
func (c *Controller) Kill() {
	c.kills.Add(1)
	c.life.end()
	c.process.Kill()
}

// Crash kills a controller and starts it again. The test knows that the process is dead, so it frees its Lease
// and spares the new one the wait.
func (c *Controller) Crash() {
	c.w.t.Helper()
	c.Kill()
	holders := regexp.MustCompile(`"holder":"([^"]+)"`).FindAllStringSubmatch(c.Log(), -1)
	c.w.FreeLeases(func(holder string) bool { return len(holders) > 0 && holder == holders[len(holders)-1][1] })
	c.Start()
}

// FreeLeases releases the Leases of dead holders in kube-system.
func (w *World) FreeLeases(dead func(holder string) bool) {
	w.t.Helper()
	var leases coordinationv1.LeaseList
	w.Must(w.Kube.List(w.Ctx, &leases, client.InNamespace("kube-system")))
	for _, lease := range leases.Items {
		holder := lease.Spec.HolderIdentity
		if holder != nil && !strings.HasPrefix(lease.Name, "apiserver") && dead(*holder) {
			w.Patch("lease/kube-system/"+lease.Name, `{"spec":{"holderIdentity":""}}`)
		}
	}
}

// PID returns the process id.
func (c *Controller) PID() int { return c.process.PID() }

// Freeze suspends the process, as a paused machine would be.
func (c *Controller) Freeze() { c.w.Must(c.process.Signal(syscall.SIGSTOP)) }

// Thaw resumes a frozen process.
func (c *Controller) Thaw() { c.w.Must(c.process.Signal(syscall.SIGCONT)) }

// CutOff breaks the controller's connections to the API server and fails its new requests. AWS stays in reach.
func (c *Controller) CutOff() {
	c.relay.cut.Store(true)
	c.relay.server.CloseClientConnections()
}

// Reconnect undoes CutOff.
func (c *Controller) Reconnect() { c.relay.cut.Store(false) }

// Intercept sends the controller's Kubernetes requests through hook; nil removes it.
func (c *Controller) Intercept(hook Hook) {
	c.hook = hook
	if c.relay != nil {
		c.relay.hook.Store(&hook)
	}
}

// Log returns what the controller has printed, in all its runs.
func (c *Controller) Log() string { return c.process.Log() }

// Probe returns nil if path, /healthz or /readyz, answers 200.
func (c *Controller) Probe(path string) error {
	resp, err := loopback.Get("http://" + c.healthAddr + path)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", path, resp.Status)
	}
	return nil
}

var loopback = &http.Client{Timeout: Timeout, Transport: &http.Transport{DisableKeepAlives: true}}

// Metrics returns all that the controller exports, by name.
func (c *Controller) Metrics() map[string]*dto.MetricFamily {
	c.w.t.Helper()
	resp, err := loopback.Get("http://" + c.metricsAddr + "/metrics")
	c.w.Must(err)
	defer resp.Body.Close()
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(resp.Body)
	c.w.Must(err)
	return families
}

// Metric sums the series of a metric that have all the labels given as "name=value". A histogram counts
// as its number of observations.
func (c *Controller) Metric(name string, labels ...string) (sum float64) {
	c.w.t.Helper()
	for _, series := range c.Metrics()[name].GetMetric() {
		matched := 0
		for _, label := range series.GetLabel() {
			if slices.Contains(labels, label.GetName()+"="+label.GetValue()) {
				matched++
			}
		}
		if matched == len(labels) {
			sum += series.GetCounter().GetValue() + series.GetGauge().GetValue() + float64(series.GetHistogram().GetSampleCount()+series.GetSummary().GetSampleCount())
		}
	}
	return sum
}

func (c *Controller) close() {
	c.Kill()
	if c.relay != nil {
		c.relay.close()
	}
}
