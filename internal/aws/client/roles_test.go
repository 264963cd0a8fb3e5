package client

import "testing"

func TestRolesAreAllowedPerNamespace(t *testing.T) {
	var roles Roles
	if err := roles.Set(" team-* = arn:aws:iam::111111111111:role/team/* "); err != nil {
		t.Fatal(err)
	}
	for _, tc := range []struct {
		namespace, role string
		want            bool
	}{
		{"team-a", "arn:aws:iam::111111111111:role/team/a/b", true},
		{"team-a", "arn:aws:iam::111111111111:role/admin", false},
		{"team-a", "arn:aws:iam::222222222222:role/x=arn:aws:iam::111111111111:role/team/a", false},
		{"other", "arn:aws:iam::111111111111:role/team/a", false},
	} {
		if err := roles.Check(tc.namespace, tc.role); (err == nil) != tc.want {
			t.Errorf("Check(%s, %s) = %v", tc.namespace, tc.role, err)
		}
	}
	if roles.Set("arn:aws:iam::111111111111:role/admin") == nil {
		t.Error("a role without a namespace was accepted")
	}
}
