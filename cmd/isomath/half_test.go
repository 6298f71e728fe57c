package main

import (
	"strings"
	"testing"
)

func TestEvalInHalfPrecision(t *testing.T) {
	for _, c := range []struct{ args, in, out, problem string }{
		{args: "j0 1", out: "0.765\n"},
		{args: "--backend scalar i0 -14", out: "+Inf\n"},
		{args: "sqrt 2049", out: "45.25\n"}, // the argument rounds to 2048
		{args: "modf -2.75", out: "-2,-0.75\n"},
		{args: "erf", in: "\ufeff0.5\r\n\r\n-0\r\nNaN\r\n1e-7", out: "0.5205\n-0\nNaN\n1e-07\n"},
		{args: "erf", in: "9\n70000\n", out: "1\n", problem: `line 2: "70000" is too large for float16`},
		{args: "addup 1 0.0001", problem: "addup has no f16 form"},
		{args: "nextafter 1 2", problem: "nextafter has no f16 form"},
	} {
		out, errOut, status := isomath(strings.NewReader(c.in), strings.Fields("eval --type f16 "+c.args)...)
		if out != c.out || !strings.Contains(errOut, c.problem) || (status == 0) != (c.problem == "") {
			t.Errorf("%s on %q printed %q and %q, status %d", c.args, c.in, out, errOut, status)
		}
	}
}
