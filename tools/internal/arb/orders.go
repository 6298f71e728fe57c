package arb

/*
#include <acb_hypgeom.h>
*/
import "C"

import "math/big"

// JOf is [Ball.J] for an order that is a ball.
func (z Ball) JOf(order Ball) Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_hypgeom_bessel_j(r, order.p, z.p, z.prec) })
}

// YOf is [Ball.Y] for an order that is a ball.
func (z Ball) YOf(order Ball) Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_hypgeom_bessel_y(r, order.p, z.p, z.prec) })
}

// KScaledOf is [Ball.KScaled] for an order that is a ball.
func (z Ball) KScaledOf(order Ball) Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_hypgeom_bessel_k_scaled(r, order.p, z.p, z.prec) })
}

// AiryValues are the two Airy functions and their derivatives at one point.
type AiryValues struct{ Ai, AiSlope, Bi, BiSlope Ball }

// Airy returns Ai, Bi and their derivatives at z.
func (z Ball) Airy() AiryValues {
	a := AiryValues{z.Num(0), z.Num(0), z.Num(0), z.Num(0)}
	C.acb_hypgeom_airy(a.Ai.p, a.AiSlope.p, a.Bi.p, a.BiSlope.p, z.p, z.prec)
	return a
}

// CubeRoot returns the cube root of Re z, which must be positive.
func (z Ball) CubeRoot() Ball {
	return z.ball(func(r C.acb_ptr) { C.arb_root_ui(&r.real, &z.p.real, 3, z.prec) })
}

// Arctangent returns the inverse tangent of Re z.
func (z Ball) Arctangent() Ball {
	return z.ball(func(r C.acb_ptr) { C.arb_atan(&r.real, &z.p.real, z.prec) })
}

// Centre returns the midpoint of z as an exact ball. An iteration that corrects itself uses it to drop its radius.
func (z Ball) Centre() Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_get_mid(r, z.p) })
}

// Rat returns the value x.
func (c *Context) Rat(x *big.Rat) Ball {
	return c.Big(new(big.Float).SetInt(x.Num())).Div(c.Big(new(big.Float).SetInt(x.Denom())))
}

// IScaledOf is [Ball.IScaled] for an order that is a ball.
func (z Ball) IScaledOf(order Ball) Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_hypgeom_bessel_i_scaled(r, order.p, z.p, z.prec) })
}

// Larger returns the larger of |z| and |w|.
func (z Ball) Larger(w Ball) Ball {
	return z.ball(func(r C.acb_ptr) { C.arb_max(&r.real, &z.Abs().p.real, &w.Abs().p.real, z.prec) })
}
