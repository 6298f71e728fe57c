package exact

import (
	"math"

	"github.com/isomath/isomath/tools/internal/arb"
)

// The places in the row of a [DecayShape]. The seven coefficients come last, in the order of pdf.Decay.
const (
	decayTau = iota + 1
	decayMean
	decaySigma
	decayDeltaM
	decayDeltaGamma
	decaySide
	decayCoefs
)

// DecayShape is the shape of pdf's Observable.Decay at the row t, tau, mean, sigma, dm, dgamma, side, coefficients.
// A sigma of zero stands for no resolution.
func DecayShape(c *arb.Context, a []float64) arb.Ball {
	return decaySum(c, a, func(sign float64, rate arb.Ball) arb.Ball {
		return decayAt(c.Num(a[0]).Plus(-a[decayMean]).Times(sign), rate, a[decaySigma])
	})
}

// DecayArea is the integral of [DecayShape].
func DecayArea(lo, hi arb.Ball, a []float64) arb.Ball {
	sigma := a[decaySigma]
	return decaySum(lo.Context, a, func(sign float64, rate arb.Ball) arb.Ball {
		from, to := lo.Plus(-a[decayMean]).Times(sign), hi.Plus(-a[decayMean]).Times(sign)
		if sign < 0 {
			from, to = to, from
		}
		drop := func(from, to arb.Ball) arb.Ball { return decayAt(from, rate, sigma).Sub(decayAt(to, rate, sigma)) }
		if sigma == 0 {
			return between(from, to, lo.Num(0), to, drop).Div(rate)
		}
		return normalShare(from.Over(sigma), to.Over(sigma)).Times(2).Add(drop(from, to)).Div(rate)
	})
}

// decayAt returns exp(-rate·t) from zero on, or twice its convolution with a Gaussian.
func decayAt(t, rate arb.Ball, sigma float64) arb.Ball {
	if far := t.Abs().Approximate() > math.MaxFloat64; far || sigma == 0 && t.Neg().IsPositive() {
		return t.Num(0)
	} else if sigma == 0 {
		return t.Mul(rate).Neg().Exp()
	}
	z, k := t.Over(sigma), rate.Times(sigma)
	if lead := z.Sub(k); lead.IsPositive() {
		return k.Over(2).Sub(z).Mul(k).Exp().Sub(bell(z).Mul(ScaledNormal(lead))).Times(2)
	}
	return bell(z).Mul(ScaledNormal(k.Sub(z))).Times(2)
}

// decaySum builds the bases from f, which is linear in exp(-rate·t) on one side. The linear and the quadratic one
// are its derivatives by the rate, as differences that are good to 2⁻¹⁰⁰.
func decaySum(c *arb.Context, a []float64, f func(sign float64, rate arb.Ball) arb.Ball) arb.Ball {
	const step = 0x1p-64
	sum, rate := c.Num(0), c.Num(a[decayTau]).Inv()
	for _, sign := range []float64{-1, 1} {
		if sign*a[decaySide] < 0 {
			continue
		}
		at := func(shift arb.Ball) arb.Ball { return f(sign, rate.Add(shift)) }
		even := func(shift arb.Ball) arb.Ball { return at(shift.Neg()).Add(at(shift)).Over(2) }
		odd := func(shift arb.Ball) arb.Ball { return at(shift.Neg()).Sub(at(shift)).Over(2) }
		small, wave, split := rate.Times(step), c.Complex(0, -a[decayDeltaM]), c.Num(a[decayDeltaGamma]/2)
		for i, basis := range []func() arb.Ball{
			func() arb.Ball { return f(sign, rate) },
			func() arb.Ball { return odd(small).Over(step) },
			func() arb.Ball { return even(small).Sub(f(sign, rate)).Over(step * step / 2) },
			func() arb.Ball { return at(wave).Im().Times(sign) },
			func() arb.Ball { return at(wave).Re() },
			func() arb.Ball { return odd(split).Times(sign) },
			func() arb.Ball { return even(split) },
		} {
			if coef := a[decayCoefs+i]; coef != 0 {
				sum = sum.Add(basis().Times(coef))
			}
		}
	}
	return sum
}
