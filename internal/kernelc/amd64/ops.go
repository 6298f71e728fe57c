package amd64

import (
	"fmt"
	"math"

	"github.com/isomath/isomath/internal/kernelc/flat"
	"github.com/isomath/isomath/internal/kernelc/ir"
	"github.com/isomath/isomath/internal/kernelc/mach"
)

var (
	orderedFloatOps = map[ir.Op]string{
		ir.Sub: "VSUB~?", ir.Div: "VDIV~?", ir.Min: "VMIN~?", ir.Max: "VMAX~?",
	}
	commutativeFloatOps = map[ir.Op]string{
		ir.Add: "VADD~?", ir.Mul: "VMUL~?", ir.Equal: "VCMP~? $0x00,", ir.NotEqual: "VCMP~? $0x04,",
	}
	commutativeIntOps = map[ir.Op]string{
		ir.Add: "VPADDD", ir.Mul: "VPMULLD", ir.And: "VPAND", ir.Or: "VPOR", ir.Xor: "VPXOR",
		ir.Min: "VPMINSD", ir.Max: "VPMAXSD", flat.Clamp: "VPMINUD",
	}
)

func (s *selector) floatOp(v *flat.Value) *mach.Value {
	x, y := s.value(v.Args[0]), s.value(v.Args[len(v.Args)-1])
	if name, ok := orderedFloatOps[v.Op]; ok {
		return s.binary(name, x, y)
	}
	if name, ok := commutativeFloatOps[v.Op]; ok {
		return s.commutative(name, x, y)
	}
	switch v.Op {
	case ir.FMA:
		return s.fma(v.Args[0], v.Args[1], v.Args[2])
	case ir.Less:
		return s.anyOf(binaryForm("VCMP~? $0x11,", x, y), binaryForm("VCMP~? $0x1e,", y, x))
	case ir.LessEq:
		return s.anyOf(binaryForm("VCMP~? $0x12,", x, y), binaryForm("VCMP~? $0x1d,", y, x))
	case ir.Neg:
		return s.commutative("VXORPS", x, s.signBit())
	case ir.Abs:
		if s.single() {
			return s.commutative("VANDPS", x, s.integer(math.MaxInt32))
		}
		return s.commutative("VANDPS", x, s.splat(math.MaxInt64))
	case ir.FlipSign:
		return s.flipSign(x, y)
	case ir.Sqrt:
		return s.op(either(s.vector, "VSQRTP? {0}, {out}", "VSQRTS? {0}, {0}, {out}"), x)
	case ir.Round:
		return s.op(either(s.vector, "VROUNDP? $8, {0}, {out}", "VROUNDS? $8, {0}, {0}, {out}"), x)
	}
	return s.wordOp(v, x, y)
}

func (s *selector) flipSign(x, by *mach.Value) *mach.Value {
	return s.commutative("VXORPS", x, s.commutative("VANDPS", by, s.signBit()))
}

// wordOp moves between a float and its 32-bit halves.
func (s *selector) wordOp(v *flat.Value, x, high *mach.Value) *mach.Value {
	switch {
	case v.Op == ir.WithHighWord && s.single():
		return high
	case v.Op == ir.LowWord || s.single():
		return x
	case v.Op == ir.HighWord:
		return s.op("VPSRLQ $32, {0}, {out}", x)
	}
	moved := s.op("VPSLLQ $32, {0}, {out}", high)
	if low := v.Args[0]; low.Op == flat.Const && uint32(math.Float64bits(low.Number)) == 0 {
		return moved
	}
	return s.binary("VPBLENDD $0x55,", moved, x)
}

// fma folds negated operands into the instruction, and offers each operand as the one overwritten.
func (s *selector) fma(x, y, z *flat.Value) *mach.Value {
	strip := func(v *flat.Value) (*mach.Value, bool) {
		if v.Op == ir.Neg {
			return s.value(v.Args[0]), true
		}
		return s.value(v), false
	}
	a, negA := strip(x)
	b, negB := strip(y)
	c, negC := strip(z)
	name := "VF" + either(negA != negB, "NM", "M") + either(negC, "SUB", "ADD")
	form := func(order string, args ...*mach.Value) mach.Form {
		return mach.Form{Text: name + order + "~? {2}, {1}, {out}", Args: args, Tied: true, Memory: true}
	}
	return s.anyOf(
		form("213", a, b, c), form("213", b, a, c),
		form("231", c, a, b), form("231", c, b, a),
		form("132", a, c, b), form("132", b, c, a),
	)
}

func (s *selector) intOp(v *flat.Value) *mach.Value {
	if v.Op == ir.Shl || v.Op == ir.Shr {
		return s.op(fmt.Sprintf("%s $%v, {0}, {out}", either(v.Op == ir.Shl, "VPSLLD", "VPSRAD"), v.Args[1].Number), s.value(v.Args[0]))
	}
	x, y := s.value(v.Args[0]), s.value(v.Args[len(v.Args)-1])
	if name, ok := commutativeIntOps[v.Op]; ok {
		return s.commutative(name, x, y)
	}
	switch v.Op {
	case ir.Sub:
		return s.binary("VPSUBD", x, y)
	case ir.Neg:
		return s.binary("VPSUBD", s.integer(0), x)
	case ir.Less:
		return s.fillLane(s.binary("VPCMPGTD", y, x))
	case ir.LessEq:
		return s.not(s.fillLane(s.binary("VPCMPGTD", x, y)))
	case ir.Equal:
		return s.fillLane(s.commutative("VPCMPEQD", x, y))
	case ir.NotEqual:
		return s.not(s.fillLane(s.commutative("VPCMPEQD", x, y)))
	}
	if s.single() {
		return s.op("VCVTDQ2PS {0}, {out}", x)
	}
	// The integer plus 2³¹ becomes the low word of 2⁵².
	biased := s.binary("VPBLENDD $0xaa,", s.commutative("VPXOR", x, s.integer(math.MinInt32)), s.float(0x1p52))
	return s.binary("VSUB~D", biased, s.float(0x1p52+0x1p31))
}

// fillLane widens the result of an integer comparison to a mask.
func (s *selector) fillLane(mask *mach.Value) *mach.Value {
	if s.single() {
		return mask
	}
	return s.op("VPSHUFD $0xa0, {0}, {out}", mask)
}

func (s *selector) not(mask *mach.Value) *mach.Value {
	return s.commutative("VXORPS", mask, s.integer(-1))
}

func (s *selector) maskOp(v *flat.Value) *mach.Value {
	x, y := v.Args[0], v.Args[len(v.Args)-1]
	switch {
	case v.Op == ir.Not:
		return s.not(s.value(x))
	case v.Op == ir.Either:
		return s.commutative("VORPS", s.value(x), s.value(y))
	case x.Op == ir.Not:
		return s.binary("VANDNPS", s.value(x.Args[0]), s.value(y))
	case y.Op == ir.Not:
		return s.binary("VANDNPS", s.value(y.Args[0]), s.value(x))
	}
	return s.commutative("VANDPS", s.value(x), s.value(y))
}

func (s *selector) blend(cond, yes, no *flat.Value) *mach.Value {
	isZero := func(v *flat.Value) bool { return v.Op == flat.Const && math.Float64bits(v.Number) == 0 }
	switch {
	case isZero(no):
		return s.commutative("VANDPS", s.value(cond), s.value(yes))
	case isZero(yes):
		return s.binary("VANDNPS", s.value(cond), s.value(no))
	}
	return s.anyOf(mach.Form{
		Text: "VBLENDVP? {0}, {2}, {1}, {out}", Args: []*mach.Value{s.value(cond), s.value(no), s.value(yes)}, Memory: true,
	})
}
