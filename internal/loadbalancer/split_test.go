package loadbalancer

import (
	"fmt"
	"slices"
	"testing"

	"github.com/moorline/moorline/internal/aws/elbv2"
)

// combinations lists each way to pick one value of every condition.
func combinations(conditions []elbv2.Condition) []string {
	all := []string{""}
	for _, c := range conditions {
		var longer []string
		for _, before := range all {
			for _, value := range c.Values {
				longer = append(longer, before+" "+value)
			}
		}
		all = longer
	}
	return all
}

func TestSplitRulesFitAndMatchTheSameRequests(t *testing.T) {
	for _, shape := range [][]int{{1}, {5}, {6}, {17}, {2, 3}, {1, 2, 4}, {4, 4, 4}, {2, 1, 1, 1, 1}, {2, 3, 2, 2, 1}} {
		for _, wildcards := range []string{"", "*"} {
			var whole Rule
			for i, count := range shape {
				c := elbv2.Condition{Field: elbv2.FieldHeader, Header: fmt.Sprint("h", i)}
				for j := range count {
					c.Values = append(c.Values, fmt.Sprint(i, "-", j, wildcards))
				}
				whole.Conditions = append(whole.Conditions, c)
			}
			parts, err := whole.Split()
			if err != nil {
				t.Fatal(shape, err)
			}
			var got []string
			for _, part := range parts {
				if values, wild := size(part.Conditions); values > 5 || wild > 5 {
					t.Errorf("%v has a part with %d values and %d wildcards", shape, values, wild)
				}
				got = append(got, combinations(part.Conditions)...)
			}
			want := combinations(whole.Conditions)
			if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
				t.Errorf("%v matches %q, want %q", shape, got, want)
			}
		}
	}
}
