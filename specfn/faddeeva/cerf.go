//isomath:kernel

package faddeeva

import . "github.com/isomath/isomath/internal/kernel"

// cerf returns the error function erf(z) of a complex argument.
//
// Near the imaginary axis it grows like exp(-z²)/(z√π). Each component
// overflows on its own, to an infinity of the right sign.
//
// Special cases are:
//
//	Erf(±0 ± 0i) = ±0 ± 0i
//	Erf(±Inf + y·i) = ±1 for finite y
//	Erf(±0 ± Inf·i) = ±0 ± Inf·i
//	Erf(z) = NaN + NaN·i for any other z that is not finite
func cerf[T Float](z Complex[T]) Complex[T] {
	// erf is odd and real on the real axis, so the first quadrant gives the others.
	x, y := Abs(z.Re), Abs(z.Im)
	if Rare(!IsFinite(x) || !IsFinite(y)) {
		switch {
		case x > 0 && IsFinite(y):
			return Complex[T]{Re: FlipSign(1, z.Re), Im: FlipSign(0, z.Im)}
		case x == 0 && y > 0:
			return z
		}
		return Complex[T]{Re: NaN[T](), Im: NaN[T]()}
	}
	erf := Complex[T]{Re: 1}
	if a := (Complex[T]{Re: x, Im: y}); FMA(x, x, a.Norm()) < 1 {
		// In this ellipse 1 - erfc would cancel, so sum the Maclaurin series (DLMF 7.6.1).
		square := a.Square()
		erf = a.TimesAdd(twoOverSqrtPi, a.Mul(square).Mul(ComplexPoly(Coeffs[T](&cerfSeries), square)))
	} else if !gaussianVanishes(x, y) {
		erf = cerfFromW(x, y)
	}
	return Complex[T]{Re: FlipSign(erf.Re, z.Re), Im: FlipSign(erf.Im, z.Im)}
}

// cerfFromW returns erf(z) = 1 - exp(-z²)·w(iz) in the first quadrant.
//
// Beside the imaginary axis the Gaussian that [smoothPart] leaves out cancels
// the 1 exactly, so the small real part there is no difference of large terms.
func cerfFromW[T Float](x, y T) Complex[T] {
	lift := liftTiny(x, y)
	x = T(x * Pow2[T](lift))
	g := gaussian(x, y)
	// Both factors are conjugates of the ones in the formula.
	product := g.Frac.Mul(smoothPart(y, x))
	var one T
	if x > axisBand {
		one = 1
	}
	return Complex[T]{Re: one - LdexpWide(product.Re, g.Exp-lift), Im: LdexpWide(product.Im, g.Exp)}
}
