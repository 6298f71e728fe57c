package conformance

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
)

// WriteTable writes the report for a terminal: the largest error of each
// function on each back end, then every failure, then the verdict.
func (r *Report) WriteTable(w io.Writer) error {
	var b strings.Builder
	fmt.Fprintf(&b, "%s %s/%s, %s\n", r.Host.Go, r.Host.OS, r.Host.Arch, cmp.Or(r.Host.Assembly, "no assembly"))
	backends := []string{"go", "scalar", "slice"}
	for _, d := range r.Devices {
		fmt.Fprintf(&b, "%s is %q (%s, driver %q)\n", d.Backend, d.Name, d.Kind, d.Driver)
		backends = append(backends, d.Backend)
	}

	fmt.Fprintf(&b, "\nLargest error in ULP against Arb; = marks the same bits as go on those points and %d more.\n\n", r.Samples)
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	rows := []string{"function\ttype\tpoints\t" + strings.Join(backends, "\t") + "\tbound"}
	for rest := r.Results; len(rest) > 0; {
		first, cells := rest[0], slices.Repeat([]string{"unsupported"}, len(backends))
		for ; len(rest) > 0 && rest[0].Function == first.Function && rest[0].Type == first.Type; rest = rest[1:] {
			if i := slices.Index(backends, rest[0].Backend); i >= 0 {
				cells[i] = rest[0].cell()
			}
		}
		rows = append(rows, fmt.Sprintf("%s\t%s\t%d\t%s\t%s", first.Function, first.Type, first.Points, strings.Join(cells, "\t"), first.Bound))
	}
	failed, total := 0, len(r.Results)+len(r.Sweeps)
	if len(r.Sweeps) > 0 {
		rows = append(rows, "", "every float32\tlargest error\tat\tbeyond the bound")
	}
	for _, s := range r.Sweeps {
		rows = append(rows, fmt.Sprintf("%s\t%.4g\t%s\t%d", s.Function, s.MaxULP, s.WorstArg, s.BeyondBound))
		if !s.Pass {
			failed++
		}
	}
	_, err := fmt.Fprintln(table, strings.Join(rows, "\n"))
	if err = errors.Join(err, table.Flush()); err != nil {
		return err
	}

	b.WriteString("\n")
	for _, result := range r.Results {
		if !result.Pass {
			failed++
			fmt.Fprintf(&b, "%s %s on %s: %s\n", result.Function, result.Type, result.Backend, result.failure())
		}
	}
	if failed == 0 {
		fmt.Fprintf(&b, "PASS: all %d results are within their bounds and have the same bits.\n", total)
	} else {
		fmt.Fprintf(&b, "FAIL: %d of %d results break a promise.\n", failed, total)
	}
	_, err = io.WriteString(w, b.String())
	return err
}

func (r Result) cell() string {
	switch {
	case !r.Pass:
		return "FAIL"
	case r.Backend == "go":
		return fmt.Sprintf("%.3f", r.MaxULP)
	}
	return fmt.Sprintf("%.3f =", r.MaxULP)
}

func (r Result) failure() string {
	var causes []string
	if r.Error != "" {
		// Quoted, because a driver's build log could hold terminal escapes.
		causes = append(causes, fmt.Sprintf("%q", r.Error))
	}
	if r.BeyondBound > 0 {
		causes = append(causes, fmt.Sprintf("%d points are not below %s, worst at %s", r.BeyondBound, r.Bound, r.WorstArg))
	}
	if r.Mismatches > 0 {
		causes = append(causes, fmt.Sprintf("%d of %d results differ from the portable code's, first at %s", r.Mismatches, r.Compared, r.FirstMismatch))
	}
	return strings.Join(causes, "; ")
}
