package arb

// #include <acb.h>
import "C"

// Pi returns π.
func (c *Context) Pi() Ball { return c.ball(func(r C.acb_ptr) { C.acb_const_pi(r, c.prec) }) }

// Euler returns Euler's constant γ.
func (c *Context) Euler() Ball {
	return c.ball(func(r C.acb_ptr) { C.arb_const_euler(&r.real, c.prec) })
}

// Sqrt returns √z.
func (z Ball) Sqrt() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_sqrt(r, z.p, z.prec) })
}

// Cbrt returns the real cube root of Re z.
func (z Ball) Cbrt() Ball {
	return z.Abs().ofReal(func(r, x C.arb_ptr) { C.arb_root_ui(r, x, 3, z.prec) }).Mul(z.Sign())
}

// Exp returns exp z.
func (z Ball) Exp() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_exp(r, z.p, z.prec) })
}

// Expm1 returns exp z - 1.
func (z Ball) Expm1() Ball { return z.ball(func(r C.acb_ptr) { C.acb_expm1(r, z.p, z.prec) }) }

// Log returns log z.
func (z Ball) Log() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_log(r, z.p, z.prec) })
}

// Log1p returns log(1 + z).
func (z Ball) Log1p() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_log1p(r, z.p, z.prec) })
}

// Sin returns sin z.
func (z Ball) Sin() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_sin(r, z.p, z.prec) })
}

// Cos returns cos z.
func (z Ball) Cos() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_cos(r, z.p, z.prec) })
}

// Tan returns tan Re z.
func (z Ball) Tan() Ball { return z.ofReal(func(r, x C.arb_ptr) { C.arb_tan(r, x, z.prec) }) }

// SinPi returns sin πz.
func (z Ball) SinPi() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_sin_pi(r, z.p, z.prec) })
}

// CosPi returns cos πz.
func (z Ball) CosPi() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_cos_pi(r, z.p, z.prec) })
}

// CotPi returns cot πz.
func (z Ball) CotPi() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_cot_pi(r, z.p, z.prec) })
}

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
