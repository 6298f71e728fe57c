package amd64

import (
	"fmt"
	"strings"

	"github.com/isomath/isomath/internal/dispatch"
	"github.com/isomath/isomath/internal/kernelc/flat"
	"github.com/isomath/isomath/internal/kernelc/mach"
)

// This file has what a vector loop does to the columns of arguments and results.

// prefetch asks for the inputs so many bytes on. A first stage does too little to hide the wait for memory.
func (s *selector) prefetch(fn *flat.Func, bytes int) {
	parts := inputParts(fn)
	for i := range fn.Inputs / parts {
		s.Effect(fmt.Sprintf("MOVQ %d(SI), AX\nPREFETCHT0 %d(AX)(DI*%d)", dispatch.InOffset(i), bytes*parts, parts))
	}
}

// inputParts returns how many floats an element of an input has.
func inputParts(fn *flat.Func) int {
	if fn.Complex {
		return 2
	}
	return 1
}

// parameter reads a word of the arguments that is a column or one value.
func (s *selector) parameter(i int) *mach.Value {
	return s.Op(fmt.Sprintf("MOVQ %d(SI), AX\nVBROADCASTS? %d(SI), {out}\nTESTQ AX, AX\nJEQ 2(PC)\nVMOVUPS (AX)(DI*1), {out}",
		dispatch.InOffset(i), dispatch.ValueOffset(i, s.Precision.Bytes())))
}

// loader returns what reads a vector of an input.
// Splitting complex numbers into parts reorders the lanes, until store undoes that.
func (s *selector) loader(fn *flat.Func) func(*flat.Value) *mach.Value {
	if !fn.Complex {
		return func(v *flat.Value) *mach.Value {
			return s.Op(fmt.Sprintf("MOVQ %d(SI), AX\nVMOVUPS (AX)(DI*1), {out}", dispatch.InOffset(v.Index)))
		}
	}
	s.Effect(fmt.Sprintf("MOVQ %d(SI), AX", dispatch.InOffset(0)))
	first, second := s.Op("VMOVUPS (AX)(DI*2), {out}"), s.Op(fmt.Sprintf("VMOVUPS %d(AX)(DI*2), {out}", s.width))
	parts := []*mach.Value{
		s.binary(either(s.Single(), "VSHUFPS $0x88,", "VUNPCKLPD"), first, second),
		s.binary(either(s.Single(), "VSHUFPS $0xdd,", "VUNPCKHPD"), first, second),
	}
	return func(v *flat.Value) *mach.Value { return parts[v.Index] }
}

// store writes one vector of results. If a lane is rare it writes them aside instead, and leaves the loop.
func (s *selector) store(fn *flat.Func) {
	var out []*mach.Value
	for _, v := range fn.Results {
		out = append(out, s.Value(v))
	}
	if fn.Complex {
		out = []*mach.Value{s.binary("VUNPCKLP?", out[0], out[1]), s.binary("VUNPCKHP?", out[0], out[1])}
	}
	if fn.Rare != nil {
		aside := []string{"MOVQ aside+24(FP), BX"}
		for i := range out {
			aside = append(aside, fmt.Sprintf("VMOVUPS {%d}, %d(BX)", i, i*int(s.width)))
		}
		if fn.Complex {
			aside = append(aside, "MOVL $-1, AX") // the lanes are out of order, so all are redone
		}
		s.Effect(either(s.wide(), "KMOV@", "VMOVMSKP?")+" {0}, AX", s.Value(fn.Rare))
		s.Effect(fmt.Sprintf("TESTL AX, AX\nJEQ %d(PC)\n%s\nJMP done", len(aside)+2, strings.Join(aside, "\n")), out...)
	}
	for i, v := range out {
		column, to := dispatch.OutOffset(i), "(AX)(DI*1)"
		if fn.Complex {
			column, to = 0, fmt.Sprintf("%d(AX)(DI*2)", i*int(s.width))
		}
		s.Effect(fmt.Sprintf("MOVQ %d(SI), AX\n%s\nJNE stream%d\nVMOVUPS {0}, %s\nstored%[3]d:", column, streams, i, to), v)
		s.Effect(fmt.Sprintf("%sstream%d:\n%[1]sVMOVNTPS {0}, %[3]s\n%[1]sJMP stored%[2]d", outOfLine, i, to), v)
	}
}

// streams tests whether the results go past the caches.
var streams = fmt.Sprintf("CMPB %d(SI), $0", dispatch.StreamOffset)
