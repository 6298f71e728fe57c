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

// A block is at most so many bytes of each column, and its cells take at most so many.
const (
	maxBlockBytes = 2 << 10
	maxCellBytes  = 16 << 10
)

// vector adds a dispatch.Vector.
//
// SI points to the call. DI is the position, as an offset in a column of real numbers, and CX points to the
// cells of the vector there. The setup runs once, or before each vector if a parameter is a column. A block is then one vector.
func (b *Backend) vector(w width, file *native.File, symbol string, fn *flat.Func, typical [][]float64) {
	unit, precision := b.units[w], fn.Source.Precision
	frame := unit.NewFrame(fn, fn.Setup)
	start := func() *selector { return unit.NewBuilder(file, precision, frame).ISA.(*selector) }
	setup, tables := start(), &aligner{frame: frame, slots: map[string]int{}}
	end := setup.Slot(frame.Reserve(1))
	varies, blockStart, blockEnd := "8+"+end, "16+"+end, "24+"+end

	params := 0
	if fn.Setup != nil {
		params = frame.Reserve(len(fn.Setup.Results))
		setup.Setup(fn, params, setup.parameter)
	}
	parts, cells := fn.Stages(setup.machine(), typical)
	vectors := max(min(maxBlockBytes, maxCellBytes/max(cells, 1))/int(w), 1)
	firstCell := setup.Slot(frame.Reserve(vectors * cells))
	var stages []*selector
	for i, part := range parts {
		s := start()
		if s.Params, s.Input, s.Locate = params, s.loader(fn), s.offsets; s.wide() {
			s.aligner = tables
		}
		s.Cell = func(i int) string { return s.cell(i, 0) }
		if i == len(parts)-1 && i > 0 {
			s.prefetch(fn, vectors*int(w))
		}
		s.Values(part.Body)
		stages = append(stages, s)
	}
	stages[len(stages)-1].store(parts[len(parts)-1])

	var text strings.Builder
	add := func(format string, args ...any) { fmt.Fprintf(&text, format+"\n", args...) }
	shift := bits.TrailingZeros(uint(precision.Bytes()))
	add("MOVQ c+0(FP), SI\nMOVQ from+8(FP), DI\nMOVQ to+16(FP), CX\nSHLQ $%d, DI\nSHLQ $%[1]d, CX", shift)
	add("LEAQ %d(SP), DX\nANDQ $-%d, DX\n%s", w-1, w, tables.text)
	staged := len(stages) > 1
	if fn.Setup != nil || staged {
		add("MOVQ CX, %s", end)
	}
	if fn.Setup != nil {
		add("XORL AX, AX")
		for i := range fn.Setup.Inputs {
			add("ORQ %d(SI), AX", dispatch.InOffset(fn.Inputs+i))
		}
		add("MOVQ AX, %s\nsetup:\n%s", varies, setup.Allocate())
	}
	if staged {
		add("block:\nLEAQ %d(DI), CX\nCMPQ CX, %s\nCMOVQGT %[2]s, CX", vectors*int(w), end)
	}
	if fn.Setup != nil {
		add("LEAQ %d(DI), AX\nCMPQ %s, $0\nCMOVQNE AX, CX", w, varies)
	}
	if staged {
		add("MOVQ DI, %s\nMOVQ CX, %s", blockStart, blockEnd)
	}
	for i, s := range stages {
		constants, turn := s.AllocateTurn()
		next := "CMPQ DI, CX"
		if staged {
			add("%sLEAQ %s, CX", either(i > 0, "MOVQ "+blockStart+", DI\n", ""), firstCell)
			next = fmt.Sprintf("ADDQ $%d, CX\nCMPQ DI, %s", cells*int(w), blockEnd)
		}
		add("%s\nPCALIGN $32\nstage%d:\n%s\nADDQ $%d, DI\n%s\nJLT stage%[2]d", constants, i, turn, w, next)
	}
	switch {
	case fn.Setup != nil && staged:
		add("CMPQ DI, %s\nJGE 4(PC)\nCMPQ %s, $0\nJNE setup\nJMP block", end, varies)
	case fn.Setup != nil || staged:
		add("CMPQ DI, %s\nJLT %s", end, either(staged, "block", "setup"))
	}
	add("XORL AX, AX\ndone:\nSHRQ $%d, DI\nMOVQ DI, at+32(FP)\nMOVL AX, rare+40(FP)\nVZEROUPPER\nRET", shift)
	file.Text(symbol, native.Header(int(w)*(frame.Slots+1), 44), text.String())
}

// machine counts a division as Intel's processors take it. They divide a wide vector in two halves.
func (s *selector) machine() flat.Machine {
	work := s.lanes() * 13 / 2
	if s.Single() {
		work = s.lanes() * 9 / 4
	}
	return flat.Machine{Lanes: s.lanes(), DivideWork: work, Loaded: func(row *flat.Value) bool { return !s.permutes(row.Table) }}
}

// cell returns the operand of a byte in a cell of the current vector.
func (s *selector) cell(i, at int) string { return fmt.Sprintf("%d(CX)", i*int(s.width)+at) }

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
		if fn.Complex {
			s.Effect(fmt.Sprintf("MOVQ (SI), AX\nVMOVUPS {0}, %d(AX)(DI*2)", i*int(s.width)), v)
		} else {
			s.Effect(fmt.Sprintf("MOVQ %d(SI), AX\nVMOVUPS {0}, (AX)(DI*1)", dispatch.OutOffset(i)), v)
		}
	}
}
