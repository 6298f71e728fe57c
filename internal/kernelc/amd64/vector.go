package amd64

import (
	"fmt"
	"strings"

	"github.com/isomath/isomath/internal/dispatch"
	"github.com/isomath/isomath/internal/kernelc/flat"
	"github.com/isomath/isomath/internal/kernelc/mach"
)

// blockVectors is how many vectors have their rows located at a time.
const blockVectors = 64

// Vector adds a dispatch.Vector of the given name.
//
// DI and SI walk the slices and CX counts the elements left. DX points to
// aligned scratch space: one vector of row offsets, a block of them for each
// row that is located ahead, then the slots. An element's place in a block is
// CX modulo the block's length, so blocks end where that is zero.
func (f *File) Vector(name string, fn *flat.Func) {
	s := newSelector(f, fn, true)
	element := fn.Precision.Bytes() * len(fn.Results)
	for i := range fn.Params {
		s.params = append(s.params, fmt.Sprintf("p_%d+%d(FP)", i, 32+i*element))
	}
	results := 32 + dispatch.MaxParams*element
	rows, indexes := fn.Ahead(func(row *flat.Value) bool { return !s.permutes(row.Table) })
	scratch, slots := 1+len(rows)*blockVectors, 0
	allocate := func(s *selector) string {
		text, n := mach.Allocate(s.target(func(i int) string { return fmt.Sprintf("%d(DX)", vectorBytes*(scratch+i)) }), s.list)
		slots = max(slots, n)
		return strings.Join(text, "\n")
	}
	stride, mask := vectorBytes*len(fn.Results), blockVectors*s.lanes()-1

	start, repeat := "", "JGT loop"
	if len(rows) > 0 {
		ahead := newSelector(f, fn, true)
		ahead.params = s.params
		ahead.load("R8", len(fn.Results))
		ahead.values(indexes)
		ahead.effect(fmt.Sprintf("MOVL R9, BX\nANDL $%d, BX", mask))
		for i, row := range rows {
			s.located[row] = vectorBytes * (1 + i*blockVectors)
			ahead.effect(fmt.Sprintf("VMOVUPS {0}, %d(DX)(BX*%d)", s.located[row], fn.Precision.Bytes()), ahead.offsets(row))
		}
		start = fmt.Sprintf("block:\nMOVQ SI, R8\nMOVQ CX, R9\nlocate:\n%s\nADDQ $%d, R8\nSUBQ $%d, R9\nTESTL $%d, R9\nJNE locate\n",
			allocate(ahead), stride, s.lanes(), mask)
		repeat = fmt.Sprintf("TESTL $%d, CX\nJNE loop\nTESTQ CX, CX\nJGT block", mask)
	}

	s.load("SI", len(fn.Results))
	s.values(fn.Body)
	s.store(fn)
	body := fmt.Sprintf(`MOVQ dst+0(FP), DI
MOVQ x+8(FP), SI
MOVQ n+16(FP), CX
LEAQ 31(SP), DX
ANDQ $-32, DX
%sPCALIGN $32
loop:
%s
ADDQ $%d, SI
ADDQ $%[3]d, DI
SUBQ $%d, CX
%s
XORL AX, AX
done:
MOVQ CX, left+%d(FP)
MOVL AX, rare+%d(FP)
VZEROUPPER
RET`, start, allocate(s), stride, s.lanes(), repeat, results, results+8)
	f.function(name, vectorBytes*(scratch+slots+1), results+12, strings.Split(body, "\n"))
}

// load reads one vector of arguments. It splits complex ones into parts, which
// exchanges the middle two quarters of each part until store undoes that.
func (s *selector) load(from string, parts int) {
	first := s.op("VMOVUPS (" + from + "), {out}")
	s.inputs = []*mach.Value{first}
	if parts == 2 {
		second := s.op("VMOVUPS 32(" + from + "), {out}")
		s.inputs = []*mach.Value{
			s.binary(either(s.single(), "VSHUFPS $0x88,", "VUNPCKLPD"), first, second),
			s.binary(either(s.single(), "VSHUFPS $0xdd,", "VUNPCKHPD"), first, second),
		}
	}
}

// store writes one vector of results. If a lane is rare it writes them aside instead, and leaves the loop.
func (s *selector) store(fn *flat.Func) {
	out := []*mach.Value{s.value(fn.Results[0])}
	if len(fn.Results) == 2 {
		re, im := out[0], s.value(fn.Results[1])
		out = []*mach.Value{s.binary("VUNPCKLP?", re, im), s.binary("VUNPCKHP?", re, im)}
	}
	if fn.Rare != nil {
		rare := s.value(fn.Rare)
		if len(out) == 2 {
			rare = s.op("VPERMPD $0xd8, {0}, {out}", rare)
		}
		s.effect("VMOVMSKP? {0}, AX\nTESTL AX, AX\nJEQ 2(PC)\nMOVQ aside+24(FP), DI", rare)
	}
	for i, v := range out {
		s.effect(fmt.Sprintf("VMOVUPS {0}, %d(DI)", i*vectorBytes), v)
	}
	if fn.Rare != nil {
		s.effect("JNE done")
	}
}
