package arb

/*
#include <acb_hypgeom.h>

static void hyp_2f2(acb_t r, const acb_t z, slong prec) {
	acb_ptr p = _acb_vec_init(4);
	acb_one(p); acb_one(p + 1); acb_set_d(p + 2, 1.5); acb_set_d(p + 3, 2);
	acb_hypgeom_pfq(r, p, 2, p + 2, 2, z, 0, prec);
	_acb_vec_clear(p, 4);
}
*/
import "C"

// GammaUpper returns the incomplete gamma function Γ(a, z).
func (z Ball) GammaUpper(a Ball) Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_hypgeom_gamma_upper(r, a.p, z.p, 0, z.prec) })
}

// GammaLower returns the incomplete gamma function γ(a, z).
func (z Ball) GammaLower(a Ball) Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_hypgeom_gamma_lower(r, a.p, z.p, 0, z.prec) })
}

// Kummer returns M(1, b, z), the sum of zᵏ/(b)ₖ, term by term.
func (z Ball) Kummer(b Ball) Ball {
	return z.ball(func(r C.acb_ptr) { C.acb_hypgeom_pfq_direct(r, nil, 0, b.p, 1, z.p, -1, z.prec) })
}

// DawsonArea returns the integral of Dawson's function from 0 to z, which is z²/2·₂F₂(1, 1; 3/2, 2; -z²).
func (z Ball) DawsonArea() Ball {
	return z.ball(func(r C.acb_ptr) { C.hyp_2f2(r, z.Square().Neg().p, z.prec) }).Mul(z.Square()).Over(2)
}
