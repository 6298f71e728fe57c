package arb

// #include <acb.h>
import "C"

import "math/big"

// Rat returns the value x.
func (c *Context) Rat(x *big.Rat) Ball {
	return c.Big(new(big.Float).SetInt(x.Num())).Div(c.Big(new(big.Float).SetInt(x.Denom())))
}

// Add returns z + w.
func (z Ball) Add(w Ball) Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_add(r, z.p, w.p, z.prec) })
}

// Sub returns z - w.
func (z Ball) Sub(w Ball) Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_sub(r, z.p, w.p, z.prec) })
}

// Mul returns z·w.
func (z Ball) Mul(w Ball) Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_mul(r, z.p, w.p, z.prec) })
}

// Div returns z/w.
func (z Ball) Div(w Ball) Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_div(r, z.p, w.p, z.prec) })
}

// Plus returns z + x.
func (z Ball) Plus(x float64) Ball { return z.Add(z.Num(x)) }

// Times returns z·x.
func (z Ball) Times(x float64) Ball { return z.Mul(z.Num(x)) }

// Over returns z/x.
func (z Ball) Over(x float64) Ball { return z.Div(z.Num(x)) }

// Square returns z².
func (z Ball) Square() Ball { return z.Mul(z) }

// Neg returns -z.
func (z Ball) Neg() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_neg(r, z.p) })
}

// Inv returns 1/z.
func (z Ball) Inv() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_inv(r, z.p, z.prec) })
}

// TimesI returns i·z.
func (z Ball) TimesI() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_mul_onei(r, z.p) })
}

// Ldexp returns z·2ⁿ.
func (z Ball) Ldexp(n int) Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_mul_2exp_si(r, z.p, C.slong(n)) })
}

// Re returns the real part of z.
func (z Ball) Re() Ball {
	return z.ball(func(r C.acb_ptr) { C.arb_set(&r.real, &z.p.real) })
}

// Im returns the imaginary part of z.
func (z Ball) Im() Ball {
	return z.ball(func(r C.acb_ptr) { C.arb_set(&r.real, &z.p.imag) })
}

// Abs returns |z|.
func (z Ball) Abs() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_abs(&r.real, z.p, z.prec) })
}

// Arg returns the argument of z.
func (z Ball) Arg() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_arg(&r.real, z.p, z.prec) })
}

// Floor returns ⌊Re z⌋.
func (z Ball) Floor() Ball {
	return z.ball(func(r C.acb_ptr) { C.arb_floor(&r.real, &z.p.real, z.prec) })
}

// Sign returns the sign of Re z.
func (z Ball) Sign() Ball {
	return z.ball(func(r C.acb_ptr) { C.arb_sgn(&r.real, &z.p.real) })
}

// IsPositive reports whether Re z is certainly positive.
func (z Ball) IsPositive() bool { return C.arb_is_positive(&z.p.real) != 0 }

// Larger returns the larger of |z| and |w|.
func (z Ball) Larger(w Ball) Ball {
	return z.ball(func(r C.acb_ptr) { C.arb_max(&r.real, &z.Abs().p.real, &w.Abs().p.real, z.prec) })
}

// Centre returns the midpoint of z as an exact ball. An iteration that corrects itself uses it to drop its radius.
func (z Ball) Centre() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_get_mid(r, z.p) })
}

// ofReal returns the ball whose real part set computes from Re z.
func (z Ball) ofReal(set func(result, x C.arb_ptr)) Ball {
	return z.ball(func(r C.acb_ptr) { set(&r.real, &z.p.real) })
}
