package targets

import (
	"context"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// In a shared group a binding removes only the targets in its ledger. The ledger is in the binding's status, which
// outlasts the deletion of its namespace. The predecessor's ConfigMap is read once and kept equal, for a rollback.
const (
	ledgerPrefix = "aws-lbc-targets-"
	ledgerKey    = "targets"
)

func ledgerEntry(t Target) string { return t.ID + ":" + strconv.Itoa(int(t.Port)) }

func (p *pass) ownTargets() map[Target]bool {
	own := map[Target]bool{}
	for _, entry := range p.Status.OwnTargets {
		i := strings.LastIndexByte(entry, ':')
		port, err := strconv.ParseUint(entry[i+1:], 10, 16)
		if i < 0 || err != nil {
			continue
		}
		id := entry[:i]
		if address, err := netip.ParseAddr(strings.Trim(id, "[]")); err == nil {
			id = address.String()
		}
		own[Target{id, int32(port)}] = true
	}
	return own
}

func (p *pass) ledgerMap() *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: p.request.Namespace, Name: ledgerPrefix + p.request.Name}}
}

func (p *pass) loadLedger(ctx context.Context) error {
	if p.mirrored != nil {
		return nil
	}
	configMap := p.ledgerMap()
	if err := p.uncached.Get(ctx, client.ObjectKeyFromObject(configMap), configMap); client.IgnoreNotFound(err) != nil {
		return err
	}
	listed := strings.Fields(strings.ReplaceAll(configMap.Data[ledgerKey], ",", " "))
	p.Status.OwnTargets = slices.Compact(slices.Sorted(slices.Values(append(listed, p.Status.OwnTargets...))))
	if err := p.saveStatus(ctx); err != nil {
		return err
	}
	p.mirrored = new(configMap.Data[ledgerKey])
	return nil
}

// writeLedger runs after the deregistrations and before the registrations, so the ledger never lacks a target of ours.
func (p *pass) writeLedger(ctx context.Context, wanted []Endpoint) error {
	p.Status.OwnTargets = nil
	if !p.Shared {
		return nil
	}
	for _, e := range wanted {
		p.Status.OwnTargets = append(p.Status.OwnTargets, ledgerEntry(e.Target))
	}
	slices.Sort(p.Status.OwnTargets)
	text := strings.Join(p.Status.OwnTargets, ",")
	if err := p.saveStatus(ctx); err != nil || text == *p.mirrored {
		return err
	}
	configMap := corev1ac.ConfigMap(p.ledgerMap().Name, p.request.Namespace).WithData(map[string]string{ledgerKey: text})
	if err := p.kube.Apply(ctx, configMap, client.FieldOwner("moorline"), client.ForceOwnership); err != nil && !apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
		return err
	}
	p.mirrored = &text
	return nil
}

func (p *pass) dropLedger(ctx context.Context) error {
	if !p.Shared {
		return nil
	}
	p.mirrored = nil
	return client.IgnoreNotFound(p.kube.Delete(ctx, p.ledgerMap()))
}
