package amd64

import (
	"fmt"
	"maps"
	"math"
	"strings"

	"github.com/isomath/isomath/internal/kernelc/flat"
	"github.com/isomath/isomath/internal/kernelc/ir"
	"github.com/isomath/isomath/internal/kernelc/mach"
)

// A selector chooses instructions for one function.
//
// Every value lives in a vector register, in scalar code too. A mask fills its
// lane. An integer is the low half of a float64 lane, and the high half is undefined.
//
// In instruction text, ? stands for the precision's S or D, and ~ for P in vector code or S in scalar code.
type selector struct {
	file      *File
	precision ir.Precision
	vector    bool
	spelling  *strings.Replacer

	list      []*mach.Inst
	inputs    []*mach.Value
	params    []string // memory operands
	selected  map[*flat.Value]*mach.Value
	constants map[string]*mach.Value
	rows      rowState
	located   map[*flat.Value]int // where in the scratch space the offsets of a row wait
}

func newSelector(file *File, fn *flat.Func, vector bool) *selector {
	return &selector{
		file: file, precision: fn.Precision, vector: vector,
		spelling: strings.NewReplacer("?", either(fn.Precision == ir.F32, "S", "D"), "~", either(vector, "P", "S")),
		selected: map[*flat.Value]*mach.Value{}, constants: map[string]*mach.Value{},
		located: map[*flat.Value]int{},
		rows:    rowState{words: map[rowWord]*mach.Value{}},
	}
}

func either(cond bool, yes, no string) string {
	if cond {
		return yes
	}
	return no
}

func (s *selector) lanes() int   { return vectorBytes / s.precision.Bytes() }
func (s *selector) single() bool { return s.precision == ir.F32 }

func (s *selector) target(slot func(int) string) mach.Target {
	t := mach.Target{
		Slot: slot,
		Move: func(from, to string) string { return "VMOVUPS " + from + ", " + to },
		Jump: func(label string) string { return "JMP " + label },
	}
	for i := range 16 {
		t.Registers = append(t.Registers, fmt.Sprint(either(s.vector, "Y", "X"), i))
	}
	return t
}

// add appends inst and returns its result.
func (s *selector) add(inst *mach.Inst) *mach.Value {
	for i := range inst.Forms {
		inst.Forms[i].Text = s.spelling.Replace(inst.Forms[i].Text)
	}
	s.list = append(s.list, inst)
	return inst.Out
}

func (s *selector) anyOf(forms ...mach.Form) *mach.Value {
	return s.add(&mach.Inst{Out: new(mach.Value), Forms: forms})
}

// op is an instruction whose operands are all in registers.
func (s *selector) op(text string, args ...*mach.Value) *mach.Value {
	return s.anyOf(mach.Form{Text: text, Args: args})
}

func (s *selector) effect(text string, args ...*mach.Value) {
	s.add(&mach.Inst{Forms: []mach.Form{{Text: text, Args: args}}})
}

func binaryForm(name string, x, y *mach.Value) mach.Form {
	return mach.Form{Text: name + " {1}, {0}, {out}", Args: []*mach.Value{x, y}, Memory: true}
}

func (s *selector) binary(name string, x, y *mach.Value) *mach.Value {
	return s.anyOf(binaryForm(name, x, y))
}

func (s *selector) commutative(name string, x, y *mach.Value) *mach.Value {
	return s.anyOf(binaryForm(name, x, y), binaryForm(name, y, x))
}

func (s *selector) pooled(quads [4]uint64) *mach.Value {
	home := s.file.constant(quads)
	if s.constants[home] == nil {
		s.constants[home] = &mach.Value{Home: home}
	}
	return s.constants[home]
}

func (s *selector) splat(quad uint64) *mach.Value { return s.pooled([4]uint64{quad, quad, quad, quad}) }

func (s *selector) integer(i int32) *mach.Value { return s.splat(uint64(uint32(i)) * (1<<32 + 1)) }

func (s *selector) float(x float64) *mach.Value {
	if s.single() {
		return s.integer(int32(math.Float32bits(float32(x))))
	}
	return s.splat(math.Float64bits(x))
}

func (s *selector) signBit() *mach.Value { return s.float(math.Copysign(0, -1)) }

func (s *selector) value(v *flat.Value) *mach.Value {
	switch {
	case v.Op != flat.Const:
		return s.selected[v]
	case v.Kind == ir.Float:
		return s.float(v.Number)
	case v.Kind == ir.Bool:
		return s.integer(-int32(v.Number))
	}
	return s.integer(int32(v.Number))
}

func (s *selector) values(list []*flat.Value) {
	for _, v := range list {
		switch {
		case v.Op == flat.Input:
			s.selected[v] = s.inputs[v.Index]
		case v.Op == flat.Param:
			s.selected[v] = s.op(fmt.Sprintf("%s %s, {out}", either(s.vector, "VBROADCASTS?", "VMOVS?"), s.params[v.Index]))
		case v.Op == flat.Skip || v.Op == flat.Branch:
			s.branch(v)
		case v.Op == flat.Row:
		case v.Op == flat.Word:
			s.selected[v] = s.word(v.Args[0], v.Index)
		case v.Op == flat.Select:
			s.selected[v] = s.blend(v.Args[0], v.Args[1], v.Args[2])
		case v.Op == flat.NegateIf:
			s.selected[v] = s.flipSign(s.value(v.Args[1]), s.value(v.Args[0]))
		case v.Args[0].Kind == ir.Float:
			s.selected[v] = s.floatOp(v)
		case v.Args[0].Kind == ir.Int:
			s.selected[v] = s.intOp(v)
		default:
			s.selected[v] = s.maskOp(v)
		}
	}
}

func (s *selector) branch(v *flat.Value) {
	inst := &mach.Inst{Test: true, Skip: v.Op == flat.Skip}
	then, otherwise, cond, side := v.Then, v.Else, v.Args[0], 0
	if cond.Op == ir.Not && !inst.Skip {
		then, otherwise, cond, side = otherwise, then, cond.Args[0], 1
	}
	inst.Forms = []mach.Form{s.test(cond)}
	s.add(inst)

	outer, before, pointed := s.list, s.rows, s.rows.pointed
	arm := func(list []*flat.Value) []*mach.Inst {
		s.list, s.rows = nil, rowState{before.pointed, maps.Clone(before.words)}
		s.values(list)
		if s.rows.pointed != before.pointed {
			pointed = nil
		}
		return s.list
	}
	inst.Then = arm(then)
	inst.Else = arm(otherwise)
	s.list, s.rows = outer, rowState{pointed, before.words}
	for _, phi := range v.Phis {
		s.selected[phi] = new(mach.Value)
		inst.Phis = append(inst.Phis, mach.Phi{Out: s.selected[phi], Then: s.value(phi.Args[side]), Else: s.value(phi.Args[1-side])})
	}
}

// test returns the instructions that jump if cond holds in no lane.
func (s *selector) test(cond *flat.Value) mach.Form {
	pair := func(text string, x, y *flat.Value) mach.Form {
		return mach.Form{Text: text, Args: []*mach.Value{s.value(x), s.value(y)}, Memory: true}
	}
	switch {
	case s.vector && cond.Op == ir.Both && cond.Args[1].Op == ir.Not:
		return pair("VTESTP? {1}, {0}\nJCS {label}", cond.Args[1].Args[0], cond.Args[0])
	case s.vector && cond.Op == ir.Both:
		return pair("VTESTP? {1}, {0}\nJEQ {label}", cond.Args[0], cond.Args[1])
	case s.vector && cond.Op == ir.Not:
		return pair("VTESTP? {1}, {0}\nJCS {label}", cond.Args[0], &flat.Value{Op: flat.Const, Kind: ir.Bool, Number: 1})
	case s.vector:
		return pair("VTESTP? {1}, {0}\nJEQ {label}", cond, cond)
	case (cond.Op == ir.Less || cond.Op == ir.LessEq) && cond.Args[0].Kind == ir.Float:
		// An unordered comparison sets the carry flag, so a NaN jumps too.
		return pair("VUCOMIS? {1}, {0}\n"+either(cond.Op == ir.Less, "JLS", "JCS")+" {label}", cond.Args[1], cond.Args[0])
	}
	return mach.Form{Text: "VMOVMSKP? {0}, AX\nTESTB $1, AX\nJEQ {label}", Args: []*mach.Value{s.value(cond)}}
}
