package arb

// #include <acb.h>
import "C"

// ofReal returns the ball whose real part set computes from Re z.
func (z Ball) ofReal(set func(result, x C.arb_ptr)) Ball {
	return z.ball(func(r C.acb_ptr) { set(&r.real, &z.p.real) })
}

// Expm1 returns exp z - 1.
func (z Ball) Expm1() Ball { return z.ball(func(r C.acb_ptr) { C.acb_expm1(r, z.p, z.prec) }) }

// Tan returns tan Re z.
func (z Ball) Tan() Ball { return z.ofReal(func(r, x C.arb_ptr) { C.arb_tan(r, x, z.prec) }) }

// Asin returns asin Re z.
func (z Ball) Asin() Ball { return z.ofReal(func(r, x C.arb_ptr) { C.arb_asin(r, x, z.prec) }) }

// Acos returns acos Re z.
func (z Ball) Acos() Ball { return z.ofReal(func(r, x C.arb_ptr) { C.arb_acos(r, x, z.prec) }) }

// Atan returns atan Re z.
func (z Ball) Atan() Ball { return z.ofReal(func(r, x C.arb_ptr) { C.arb_atan(r, x, z.prec) }) }

// Sinh returns sinh Re z.
func (z Ball) Sinh() Ball { return z.ofReal(func(r, x C.arb_ptr) { C.arb_sinh(r, x, z.prec) }) }

// Cosh returns cosh Re z.
func (z Ball) Cosh() Ball { return z.ofReal(func(r, x C.arb_ptr) { C.arb_cosh(r, x, z.prec) }) }

// Tanh returns tanh Re z.
func (z Ball) Tanh() Ball { return z.ofReal(func(r, x C.arb_ptr) { C.arb_tanh(r, x, z.prec) }) }

// Asinh returns asinh Re z.
func (z Ball) Asinh() Ball { return z.ofReal(func(r, x C.arb_ptr) { C.arb_asinh(r, x, z.prec) }) }

// Acosh returns acosh Re z.
func (z Ball) Acosh() Ball { return z.ofReal(func(r, x C.arb_ptr) { C.arb_acosh(r, x, z.prec) }) }

// Atanh returns atanh Re z.
func (z Ball) Atanh() Ball { return z.ofReal(func(r, x C.arb_ptr) { C.arb_atanh(r, x, z.prec) }) }

// Cbrt returns the real cube root of Re z.
func (z Ball) Cbrt() Ball {
	return z.Abs().ofReal(func(r, x C.arb_ptr) { C.arb_root_ui(r, x, 3, z.prec) }).Mul(z.Sign())
}
