// Package arb binds the parts of Arb that the fits and references need.
//
// Arb computes with balls, a midpoint and a radius that bounds its error, so a
// result is certified and not merely computed with many digits.
package arb

/*
#cgo LDFLAGS: -lflint-arb -lflint -lgmp
#include <acb.h>

// settled reports whether x is known to the given bits, or unless its sign
// is needed, is certainly far below the smallest float.
static int settled(const arb_t x, slong bits, _Bool need_sign) {
	if (arb_rel_accuracy_bits(x) >= bits) return 1;
	if (need_sign && arb_contains_zero(x)) return 0;
	mag_t bound;
	mag_init(bound);
	arb_get_mag(bound, x);
	int tiny = mag_cmp_2exp_si(bound, -1300) < 0;
	mag_clear(bound);
	return tiny;
}

// get_words writes x's midpoint as sign·words·2^exp, with exp clamped to ±2^20.
static int get_words(ulong *words, slong n, slong *exp, const arb_t x) {
	if (arb_contains_zero(x)) return 0;
	arf_t mid; fmpz_t m, e;
	arf_init(mid); fmpz_init(m); fmpz_init(e);
	arf_set_round(mid, arb_midref(x), 64 * n, ARF_RND_NEAR);
	arf_get_fmpz_2exp(m, e, mid);
	int sign = fmpz_sgn(m);
	fmpz_abs(m, m);
	fmpz_get_ui_array(words, n, m);
	*exp = fmpz_bits(e) > 20 ? fmpz_sgn(e) * (1 << 20) : fmpz_get_si(e);
	arf_clear(mid); fmpz_clear(m); fmpz_clear(e);
	return sign;
}

static void set_words(acb_t z, const ulong *words, slong n, slong exp, int sign) {
	fmpz_t m;
	fmpz_init(m);
	fmpz_set_ui_array(m, words, n);
	if (sign < 0) fmpz_neg(m, m);
	acb_set_fmpz(z, m);
	acb_mul_2exp_si(z, z, exp);
	fmpz_clear(m);
}
*/
import "C"

import (
	"fmt"
	"math/big"
	"unsafe"
)

// Precision is the number of bits in the big.Floats that this package returns.
const Precision = 512

// maxWorking is the working precision at which Solve gives up.
const maxWorking = 1 << 16

// A Context owns the balls of one evaluation, at one working precision.
type Context struct {
	// NeedSign makes Solve find the sign even of a result that would underflow.
	NeedSign bool

	prec  C.slong
	balls []C.acb_ptr
}

// A Ball is a complex interval. It is valid until Solve returns.
type Ball struct {
	*Context
	p C.acb_ptr
}

// A Number is the midpoint of a ball.
type Number struct{ Re, Im *big.Float }

// Solve calls f at rising precision until the real and imaginary part of each
// result are both good to the given bits. It panics if they never are, as at a pole.
func Solve(bits int, f func(*Context) []Ball) []Number {
	for prec := bits + 40; prec <= maxWorking; prec *= 2 {
		if numbers := attempt(bits, prec, f); numbers != nil {
			return numbers
		}
	}
	panic(fmt.Sprintf("arb: no result good to %d bits with %d bits of working precision", bits, maxWorking))
}

// Eval returns the real part of f(x), good to the given bits.
func Eval(bits int, f func(Ball) Ball, x *big.Float) *big.Float {
	return Solve(bits, func(c *Context) []Ball { return []Ball{f(c.Big(x)).Re()} })[0].Re
}

func attempt(bits, prec int, f func(*Context) []Ball) []Number {
	c := &Context{prec: C.slong(prec)}
	defer func() {
		for _, p := range c.balls {
			C._acb_vec_clear(p, 1)
		}
	}()
	var numbers []Number
	for _, b := range f(c) {
		if C.settled(&b.p.real, C.slong(bits), C._Bool(c.NeedSign)) == 0 || C.settled(&b.p.imag, C.slong(bits), C._Bool(c.NeedSign)) == 0 {
			return nil
		}
		numbers = append(numbers, Number{midpoint(&b.p.real), midpoint(&b.p.imag)})
	}
	return numbers
}

func midpoint(x *C.arb_struct) *big.Float {
	var exp C.slong
	words := make([]big.Word, Precision/64)
	sign := C.get_words((*C.ulong)(unsafe.Pointer(&words[0])), C.slong(len(words)), &exp, x)
	f := new(big.Float).SetPrec(Precision).SetInt(new(big.Int).SetBits(words))
	if sign < 0 {
		f.Neg(f)
	}
	return f.SetMantExp(f, int(exp))
}

// ball returns a new ball that set fills in.
func (c *Context) ball(set func(C.acb_ptr)) Ball {
	p := C._acb_vec_init(1)
	c.balls = append(c.balls, p)
	set(p)
	return Ball{c, p}
}

// Big returns the exact value x.
func (c *Context) Big(x *big.Float) Ball {
	if x.Sign() == 0 {
		return c.Num(0)
	}
	exp := x.MantExp(nil) - int(x.MinPrec())
	m, _ := new(big.Float).SetMantExp(x, -exp).Int(nil)
	words := m.Bits()
	return c.ball(func(r C.acb_ptr) {
		C.set_words(r, (*C.ulong)(unsafe.Pointer(&words[0])), C.slong(len(words)), C.slong(exp), C.int(x.Sign()))
	})
}

// Num returns the exact value x.
func (c *Context) Num(x float64) Ball { return c.Complex(x, 0) }

// Complex returns the exact value re + i·im.
func (c *Context) Complex(re, im float64) Ball {
	return c.ball(func(r C.acb_ptr) { C.acb_set_d_d(r, C.double(re), C.double(im)) })
}
