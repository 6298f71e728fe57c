package arb

/*
#include <acb_hypgeom.h>
#include <arb_hypgeom.h>
*/
import "C"

// Pi returns π.
func (c *Context) Pi() Ball { return c.ball(func(r C.acb_ptr) { C.acb_const_pi(r, c.prec) }) }

// Euler returns Euler's constant γ.
func (c *Context) Euler() Ball {
	return c.ball(func(r C.acb_ptr) { C.arb_const_euler(&r.real, c.prec) })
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

// Inv returns 1/z.
func (z Ball) Inv() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_inv(r, z.p, z.prec) })
}

// Sqrt returns √z.
func (z Ball) Sqrt() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_sqrt(r, z.p, z.prec) })
}

// Exp returns exp z.
func (z Ball) Exp() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_exp(r, z.p, z.prec) })
}

// Log returns log z.
func (z Ball) Log() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_log(r, z.p, z.prec) })
}

// Sin returns sin z.
func (z Ball) Sin() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_sin(r, z.p, z.prec) })
}

// Cos returns cos z.
func (z Ball) Cos() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_cos(r, z.p, z.prec) })
}

// SinPi returns sin πz.
func (z Ball) SinPi() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_sin_pi(r, z.p, z.prec) })
}

// CosPi returns cos πz.
func (z Ball) CosPi() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_cos_pi(r, z.p, z.prec) })
}

// Lgamma returns the principal branch of log Γ(z).
func (z Ball) Lgamma() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_lgamma(r, z.p, z.prec) })
}

// Rgamma returns 1/Γ(z).
func (z Ball) Rgamma() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_rgamma(r, z.p, z.prec) })
}

// Erf returns erf z.
func (z Ball) Erf() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_hypgeom_erf(r, z.p, z.prec) })
}

// Erfc returns erfc z.
func (z Ball) Erfc() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_hypgeom_erfc(r, z.p, z.prec) })
}

// J returns the Bessel function J of the given order.
func (z Ball) J(order float64) Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_hypgeom_bessel_j(r, z.Num(order).p, z.p, z.prec) })
}

// Y returns the Bessel function Y of the given order.
func (z Ball) Y(order float64) Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_hypgeom_bessel_y(r, z.Num(order).p, z.p, z.prec) })
}

// I returns the modified Bessel function I of the given order.
func (z Ball) I(order float64) Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_hypgeom_bessel_i(r, z.Num(order).p, z.p, z.prec) })
}

// IScaled returns exp(-z)·I(z) of the given order.
func (z Ball) IScaled(order float64) Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_hypgeom_bessel_i_scaled(r, z.Num(order).p, z.p, z.prec) })
}

// K returns the modified Bessel function K of the given order.
func (z Ball) K(order float64) Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_hypgeom_bessel_k(r, z.Num(order).p, z.p, z.prec) })
}

// KScaled returns exp(z)·K(z) of the given order.
func (z Ball) KScaled(order float64) Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_hypgeom_bessel_k_scaled(r, z.Num(order).p, z.p, z.prec) })
}

// Gamma returns Γ(z).
func (z Ball) Gamma() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_gamma(r, z.p, z.prec) })
}

// Digamma returns ψ(z).
func (z Ball) Digamma() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_digamma(r, z.p, z.prec) })
}

// CotPi returns cot πz.
func (z Ball) CotPi() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_cot_pi(r, z.p, z.prec) })
}

// Log1p returns log(1 + z).
func (z Ball) Log1p() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_log1p(r, z.p, z.prec) })
}

// Erfi returns erfi z.
func (z Ball) Erfi() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_hypgeom_erfi(r, z.p, z.prec) })
}

// Sign returns the sign of Re z.
func (z Ball) Sign() Ball {
	return z.ball(func(r C.acb_ptr) { C.arb_sgn(&r.real, &z.p.real) })
}

// Erfinv returns the inverse of erf at Re z.
func (z Ball) Erfinv() Ball {
	return z.ball(func(r C.acb_ptr) { C.arb_hypgeom_erfinv(&r.real, &z.p.real, z.prec) })
}

// Erfcinv returns the inverse of erfc at Re z.
func (z Ball) Erfcinv() Ball {
	return z.ball(func(r C.acb_ptr) { C.arb_hypgeom_erfcinv(&r.real, &z.p.real, z.prec) })
}

// IsPositive reports whether Re z is certainly positive.
func (z Ball) IsPositive() bool { return C.arb_is_positive(&z.p.real) != 0 }

// U returns the confluent hypergeometric function U(a, b, z).
func (z Ball) U(a, b float64) Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_hypgeom_u(r, z.Num(a).p, z.Num(b).p, z.p, z.prec) })
}
