// Package exact defines, in Arb's terms, the functions that Arb does not have as they stand.
package exact

import "github.com/isomath/isomath/tools/internal/arb"

// Gaussian returns exp(-z²).
func Gaussian(z arb.Ball) arb.Ball { return z.Square().Neg().Exp() }

// Erfcx returns exp(z²)·erfc(z).
func Erfcx(z arb.Ball) arb.Ball { return z.Square().Exp().Mul(z.Erfc()) }

// W returns the Faddeeva function.
func W(z arb.Ball) arb.Ball { return Erfcx(z.TimesI().Neg()) }

// Lgamma returns log|Γ(x)| for real x.
func Lgamma(x arb.Ball) arb.Ball { return x.Lgamma().Re() }

// J0 returns J₀(x).
func J0(x arb.Ball) arb.Ball { return x.J(0) }

// Y0 returns Y₀(x).
func Y0(x arb.Ball) arb.Ball { return x.Y(0) }

// RsqrtPi returns 1/√π.
func RsqrtPi(c *arb.Context) arb.Ball { return c.Pi().Sqrt().Inv() }

// I0 returns I₀(x).
func I0(x arb.Ball) arb.Ball { return x.Abs().I(0) }

// I1 returns I₁(x) for x ≠ 0.
func I1(x arb.Ball) arb.Ball { return x.Abs().I(1).Mul(x.Div(x.Abs())) }
