package e2e

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	ackv1 "github.com/moorline/moorline/api/ack/v1alpha1"
	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	"github.com/moorline/moorline/test/harness"
)

// victim is the object that a slip happens to.
type victim struct {
	subject
	version string
	// stack is the reference to its Stack.
	stack string
	// choice is a random number, for the slip to choose among its variants.
	choice int
}

// slips are people's mistakes. Each returns what puts it right, or nil if it could not be made.
var slips = []struct {
	// weight is low for those that take seconds.
	weight int
	suits  func(subject) bool
	make   func(*story, victim) (undo func())
}{
	{12, anySubject, (*story).mistype},
	{12, anySubject, (*story).replaceMistyped},
	{4, anySubject, (*story).replace},
	{8, anySubject, (*story).deleteStack},
	{1, anySubject, (*story).mistypeFlag},
	{12, isExclusive, (*story).rename},
	{12, isExclusive, (*story).restoreCopy},
	{2, hasOwnCRD, (*story).deleteCRD},
}

func anySubject(subject) bool { return true }

// isExclusive reports whether two objects of the subject's kind can declare one resource.
func isExclusive(s subject) bool { return s.inMoto != nil }

// hasOwnCRD reports whether deleting the subject's CRD takes no other object of the story with it.
func hasOwnCRD(s subject) bool { return isExclusive(s) || s.auxiliary }

// slip makes a mistake, if the object that it draws exists. What it draws does not depend on the controllers, so a replay does the same.
func (s *story) slip(cast []subject, versions []string) (undo func()) {
	// The neighbour is the same in every history, so it is the victim less often.
	who := min(s.random.IntN(4), 1)
	var lots []func(*story, victim) func()
	for _, slip := range slips {
		if slip.suits(cast[who]) {
			lots = append(lots, slices.Repeat([]func(*story, victim) func(){slip.make}, slip.weight)...)
		}
	}
	drawn, choice := lots[s.random.IntN(len(lots))], s.random.IntN(1<<20)
	if versions[who] == "" {
		return nil
	}
	// A mistake in something that was never served is just what its author asked for.
	v := victim{subject: cast[who], version: versions[who], choice: choice}
	for i, of := range cast {
		if versions[i] != "" && i != who {
			s.awaitServed(of.ref)
		}
	}
	v.stack = s.awaitServed(v.ref)
	// The Stack of a user's binding has nothing to apply, so only the finalizer shows that its group has been found.
	s.awaitFinalizer(v.subject)
	return drawn(s, v)
}

// awaitServed waits until an object is a member of a Stack that has resources and nothing left to do, and returns that.
func (s *story) awaitServed(ref string) (stack string) {
	s.t.Helper()
	s.await(ref+" is served", func() error {
		obj, exists := s.exists(ref)
		if !exists {
			return errors.New("it does not exist")
		}
		pending := errors.New("it is in no Stack")
		for _, candidate := range s.Stacks() {
			isMember := slices.ContainsFunc(candidate.Status.Members, func(m moorlinev1.Member) bool { return m.UID == obj.UID })
			if !isMember {
				continue
			}
			if candidate.Status.Applied == "" {
				return fmt.Errorf("%s is %+v", candidate.Name, meta.FindStatusCondition(candidate.Status.Conditions, moorlinev1.StackReady))
			}
			if pending != nil || len(candidate.Status.Resources) > 0 {
				stack, pending = "stacks.moorline.dev/"+candidate.Name, nil
			}
		}
		return pending
	})
	return stack
}

const strayLetter = "x"

// nameField matches a line of YAML whose value is the name of something.
var nameField = regexp.MustCompile(`(?m)^[ -]+[\w./-]*([nN]ame|arn|ARN): [^\s'"]+$`)

// mistyped returns the victim's manifest with a stray letter in one name other than its own, and the line that has it.
func (v victim) mistyped() (manifest, line string) {
	manifest = harness.Edited(v.version, func(*unstructured.Unstructured) {})
	ownName := strings.Index(manifest, "\n  name: ") + 1
	fields := slices.DeleteFunc(nameField.FindAllStringIndex(manifest, -1), func(at []int) bool { return at[0] == ownName })
	if len(fields) == 0 {
		return "", ""
	}
	at := fields[v.choice%len(fields)]
	return manifest[:at[1]] + strayLetter + manifest[at[1]:], strings.Trim(manifest[at[0]:at[1]], " -") + strayLetter
}

func (s *story) mistype(v victim) (undo func()) {
	manifest, line := v.mistyped()
	// The API server refuses a change to some names.
	if manifest == "" || s.TryApply(s.fillIn(manifest)) != nil {
		return nil
	}
	s.narrate("give " + v.ref + " " + line)
	return func() { s.Apply(v.version) }
}

// replace drops the finalizers, as `kubectl replace` does. A real replace would also take fields from later applies.
func (s *story) replace(v victim) (undo func()) {
	s.narrate("replace " + v.ref)
	s.Patch(v.ref, `{"metadata":{"finalizers":null}}`)
	return func() { s.awaitFinalizer(v.subject) }
}

func (s *story) replaceMistyped(v victim) (undo func()) {
	// The controllers are to see both changes at once.
	s.lag.Lock()
	defer s.lag.Unlock()
	correct, awaitFinalizer := s.mistype(v), s.replace(v)
	return func() {
		awaitFinalizer()
		if correct != nil {
			correct()
		}
	}
}

func (s *story) deleteStack(v victim) (undo func()) {
	// A subscription has no tags, so without its Stack only its status shows whose it is, as documented.
	if strings.HasPrefix(v.ref, "subscription.") {
		s.await(v.ref+" has its ARN", func() error {
			if _, has, _ := unstructured.NestedString(s.Backup(v.ref).Object, "status", "ackResourceMetadata", "arn"); !has {
				return errors.New("it has none")
			}
			return nil
		})
	}
	if v.choice%4 == 0 {
		s.narrate("delete " + v.stack)
		s.Delete(v.stack)
	} else {
		s.narrate("lose " + v.stack)
		s.LoseStack(v.stack)
	}
	return func() { s.awaitServed(v.ref) }
}

func (s *story) mistypeFlag(v victim) (undo func()) {
	// Of the two shards, this is the one that applied objects go to.
	shard, slip := s.shards[0], settingSlips[v.choice%len(settingSlips)]
	flags := shard.Flags
	s.narrate("restart " + shard.Name + " with " + slip.flag + slip.env)
	shard.Flags, shard.Env = slices.Concat(flags, strings.Fields(slip.flag)), strings.Fields(slip.env)
	shard.Crash()
	return func() {
		// A new process needs a moment before it can do harm.
		time.Sleep(500 * time.Millisecond)
		shard.Flags, shard.Env = flags, nil
		shard.Crash()
	}
}

func (s *story) rename(v victim) (undo func()) {
	s.narrate("rename " + v.ref)
	renamed := v.ref + "-renamed"
	s.Apply(harness.Edited(v.version, func(obj *unstructured.Unstructured) { obj.SetName(obj.GetName() + "-renamed") }))
	s.Delete(v.ref)
	return func() {
		s.awaitNotTerminating(v.ref)
		s.Apply(v.version)
		s.Delete(renamed)
		s.awaitNotTerminating(renamed)
	}
}

func (s *story) restoreCopy(v victim) (undo func()) {
	backup, withStatus := s.Backup(v.ref), v.choice%2 == 0
	s.narrate(fmt.Sprintf("restore a copy of %s (with status: %t)", v.ref, withStatus))
	backup.SetNamespace("restored")
	if !withStatus {
		delete(backup.Object, "status")
	}
	s.Restore(backup)
	restored := strings.Replace(v.ref, "/", "/restored/", 1)
	return func() {
		s.Delete(restored)
		s.awaitNotTerminating(restored)
	}
}

func (s *story) deleteCRD(v victim) (undo func()) {
	kind := s.Backup(v.ref).GroupVersionKind()
	mapping, err := s.Kube.RESTMapper().RESTMapping(kind.GroupKind(), kind.Version)
	s.Must(err)
	name := mapping.Resource.GroupResource().String()
	s.narrate("delete the CRD " + name)
	crd := s.Backup("customresourcedefinition/" + name)
	delete(crd.Object, "status")
	s.Delete("customresourcedefinition/" + name)
	s.awaitNotTerminating("customresourcedefinition/" + name)
	return func() {
		s.Restore(crd)
		// A resource whose CRD went was retained, and has to be asked for.
		back := harness.Annotated(s.fillIn(v.version), ackv1.AdoptionPolicyAnnotation, "adopt-or-create")
		s.await("the CRD is served again", func() error { return s.TryApply(back) })
		s.awaitServed(v.ref)
		s.awaitFinalizer(v.subject)
	}
}
