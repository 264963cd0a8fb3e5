package main

import "testing"

func TestPrintedCommandHasEveryFlagAndSurvivesAShell(t *testing.T) {
	got := controllerCommand([]string{"run", "--kubeconfig=/ann's files/config"}, []string{"--events-queue=http://127.0.0.1:1/1/events"})
	if want := `moorline run '--kubeconfig=/ann'\''s files/config' --events-queue=http://127.0.0.1:1/1/events`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
