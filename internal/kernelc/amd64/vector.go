package amd64

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/isomath/isomath/internal/dispatch"
	"github.com/isomath/isomath/internal/kernelc/flat"
	"github.com/isomath/isomath/internal/kernelc/mach"
	"github.com/isomath/isomath/internal/kernelc/native"
)

// blockBytes is how much of each column has its rows located at a time.
const blockBytes = 2048

// vector adds a dispatch.Vector.
//
// SI points to the call. DI is the position, as an offset in a column of real numbers,
// and CX is where the inner loop ends. The setup runs once, or before each vector if a
// parameter is a column. Rows that are located ahead get their offsets a block at a time.
func (b *Backend) vector(w width, file *native.File, symbol string, fn *flat.Func) {
	unit, precision := b.units[w], fn.Source.Precision
	frame := unit.NewFrame(fn, fn.Setup)
	start := func() *selector { return unit.NewBuilder(file, precision, frame).ISA.(*selector) }
	main := start()
	if main.wide() {
		main.aligner = &aligner{frame: frame, slots: map[string]int{}}
	}
	end := main.Slot(frame.Reserve(1))
	varies := "8+" + end

	var setup, ahead *selector
	if fn.Setup != nil {
		setup, main.Params = start(), frame.Reserve(len(fn.Setup.Results))
		setup.Setup(fn, main.Params, setup.parameter)
	}
	if rows, indexes := fn.Ahead(func(row *flat.Value) bool { return !main.permutes(row.Table) }); len(rows) > 0 {
		ahead = start()
		ahead.Params, ahead.Input = main.Params, ahead.loader(fn, "R9")
		ahead.Values(indexes)
		ahead.Effect(fmt.Sprintf("MOVL R9, BX\nANDL $%d, BX", blockBytes-1))
		for _, row := range rows {
			main.located[row] = frame.Reserve(blockBytes / int(w))
			ahead.Effect("VMOVUPS {0}, "+main.Slot(main.located[row])+"(BX*1)", ahead.offsets(row))
		}
	}
	for i := 0; ahead != nil && i < fn.Inputs/inputParts(fn); i++ {
		// The locating pass does too little to hide the wait for memory, so its next block is fetched meanwhile.
		main.Effect(fmt.Sprintf("MOVQ %d(SI), AX\nPREFETCHT0 %d(AX)(DI*%d)", dispatch.InOffset(i), blockBytes*inputParts(fn), inputParts(fn)))
	}
	main.Input = main.loader(fn, "DI")
	main.Values(fn.Body)
	main.store(fn)

	var text strings.Builder
	add := func(format string, args ...any) { fmt.Fprintf(&text, format+"\n", args...) }
	shift := bits.TrailingZeros(uint(precision.Bytes()))
	add("MOVQ c+0(FP), SI\nMOVQ from+8(FP), DI\nMOVQ to+16(FP), CX\nSHLQ $%d, DI\nSHLQ $%[1]d, CX", shift)
	add("LEAQ %d(SP), DX\nANDQ $-%d, DX", w-1, w)
	if main.wide() {
		add("%s", main.aligner.text)
	}
	if setup != nil || ahead != nil {
		add("MOVQ CX, %s", end)
	}
	if setup != nil {
		add("XORL AX, AX")
		for i := range fn.Setup.Inputs {
			add("ORQ %d(SI), AX", dispatch.InOffset(fn.Inputs+i))
		}
		add("MOVQ AX, %s\nsetup:\n%s", varies, setup.Allocate())
	}
	if ahead != nil {
		add("block:\nMOVQ DI, CX\nORQ $%d, CX\nINCQ CX\nCMPQ CX, %s\nCMOVQGT %[2]s, CX", blockBytes-1, end)
	}
	if setup != nil {
		add("LEAQ %d(DI), AX\nCMPQ %s, $0\nCMOVQNE AX, CX", w, varies)
	}
	if ahead != nil {
		constants, turn := ahead.AllocateTurn()
		add("MOVQ DI, R9\n%s\nlocate:\n%s\nADDQ $%d, R9\nCMPQ R9, CX\nJLT locate", constants, turn, w)
	}
	constants, turn := main.AllocateTurn()
	add("%s\nPCALIGN $32\nloop:\n%s\nADDQ $%d, DI\nCMPQ DI, CX\nJLT loop", constants, turn, w)
	switch {
	case setup != nil && ahead != nil:
		add("CMPQ DI, %s\nJGE 4(PC)\nCMPQ %s, $0\nJNE setup\nJMP block", end, varies)
	case setup != nil || ahead != nil:
		add("CMPQ DI, %s\nJLT %s", end, either(setup != nil, "setup", "block"))
	}
	add("XORL AX, AX\ndone:\nSHRQ $%d, DI\nMOVQ DI, at+32(FP)\nMOVL AX, rare+40(FP)\nVZEROUPPER\nRET", shift)
	file.Text(symbol, native.Header(int(w)*(frame.Slots+1), 44), text.String())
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

// loader returns what reads a vector of an input at the position in a register.
// Splitting complex numbers into parts reorders the lanes, until store undoes that.
func (s *selector) loader(fn *flat.Func, position string) func(*flat.Value) *mach.Value {
	if !fn.Complex {
		return func(v *flat.Value) *mach.Value {
			return s.Op(fmt.Sprintf("MOVQ %d(SI), AX\nVMOVUPS (AX)(%s*1), {out}", dispatch.InOffset(v.Index), position))
		}
	}
	s.Effect(fmt.Sprintf("MOVQ %d(SI), AX", dispatch.InOffset(0)))
	first, second := s.Op("VMOVUPS (AX)("+position+"*2), {out}"), s.Op(fmt.Sprintf("VMOVUPS %d(AX)(%s*2), {out}", s.width, position))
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
		if fn.Complex {
			s.Effect(fmt.Sprintf("MOVQ (SI), AX\nVMOVUPS {0}, %d(AX)(DI*2)", i*int(s.width)), v)
		} else {
			s.Effect(fmt.Sprintf("MOVQ %d(SI), AX\nVMOVUPS {0}, (AX)(DI*1)", dispatch.OutOffset(i)), v)
		}
	}
}
