// Package exact defines, in Arb's terms, the functions that Arb does not have as they stand.
package exact

import "github.com/isomath/isomath/tools/internal/arb"

// Gaussian returns exp(-z²).
func Gaussian(z arb.Ball) arb.Ball { return z.Square().Neg().Exp() }

// Erfcx returns exp(z²)·erfc(z).
func Erfcx(z arb.Ball) arb.Ball {
	if z.IsPositive() && z.Abs().Plus(-100).IsPositive() {
		// Far out, Arb's erfc cannot bound its error for an argument that has a radius (DLMF 7.11.5).
		return z.Square().U(0.5, 0.5).Mul(RsqrtPi(z.Context))
	}
	return z.Square().Exp().Mul(z.Erfc())
}

// W returns the Faddeeva function.
func W(z arb.Ball) arb.Ball { return Erfcx(z.TimesI().Neg()) }

// Lgamma returns log|Γ(x)| for real x.
func Lgamma(x arb.Ball) arb.Ball { return x.Lgamma().Re() }

// RsqrtPi returns 1/√π.
func RsqrtPi(c *arb.Context) arb.Ball { return c.Pi().Sqrt().Inv() }

// Dawson returns Dawson's integral.
func Dawson(z arb.Ball) arb.Ball { return Gaussian(z).Mul(z.Erfi()).Mul(z.Pi().Sqrt()).Over(2) }

// ScaledNormal returns exp(x²/2)·Φ(-x).
func ScaledNormal(x arb.Ball) arb.Ball { return Erfcx(x.Div(x.Num(2).Sqrt())).Over(2) }

// NormCDF returns Φ(x).
func NormCDF(x arb.Ball) arb.Ball {
	tail := ScaledNormal(x.Abs()).Mul(x.Square().Over(-2).Exp())
	if x.IsPositive() {
		return tail.Neg().Plus(1)
	}
	return tail
}

// NormCDFInv returns the inverse of Φ.
func NormCDFInv(p arb.Ball) arb.Ball { return p.Times(2).Erfcinv().Mul(p.Num(2).Sqrt()).Neg() }

// LogNormCDF returns log Φ(x).
func LogNormCDF(x arb.Ball) arb.Ball {
	if x.IsPositive() {
		return NormCDF(x.Neg()).Neg().Log1p()
	}
	return ScaledNormal(x.Neg()).Log().Sub(x.Square().Over(2))
}

// Voigt returns the Voigt profile, where the widths are not both zero.
func Voigt(x arb.Ball, sigma, gamma float64) arb.Ball {
	line := x.Add(x.Complex(0, gamma))
	if sigma == 0 {
		return line.Inv().TimesI().Re().Div(x.Pi())
	}
	width := x.Num(2).Sqrt().Times(sigma)
	if gamma == 0 {
		return Gaussian(x.Div(width)).Mul(RsqrtPi(x.Context)).Div(width)
	}
	return W(line.Div(width)).Re().Mul(RsqrtPi(x.Context)).Div(width)
}

// OfOrder returns one of Arb's Bessel functions at a fixed order.
func OfOrder(f func(arb.Ball, float64) arb.Ball, order int) func(arb.Ball) arb.Ball {
	return func(x arb.Ball) arb.Ball { return f(x, float64(order)) }
}

// WithParity extends a function of x ≥ 0 to be even or odd, as order is.
func WithParity(f func(arb.Ball) arb.Ball, order int) func(arb.Ball) arb.Ball {
	return func(x arb.Ball) arb.Ball {
		if order%2 == 0 {
			return f(x.Abs())
		}
		return f(x.Abs()).Mul(x.Sign())
	}
}
