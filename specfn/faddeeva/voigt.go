//isomath:kernel

package faddeeva

import (
	"github.com/isomath/isomath/internal/elementary"
	. "github.com/isomath/isomath/internal/kernel"
)

// voigt returns the Voigt profile at x: the density of the sum of a Gaussian and
// a Lorentzian (Cauchy) variable, Re w((x + iγ)/(σ√2))/(σ√(2π)).
//
// sigma is the Gaussian's standard deviation, not a half width; its half width
// at half maximum is 1.1774·sigma. gamma is the Lorentzian's half width at half
// maximum, so pass half of a full width. These are SciPy's conventions.
//
// Special cases are:
//
//	Voigt(x, sigma, 0) = the Gaussian density
//	Voigt(x, 0, gamma) = the Lorentzian density
//	Voigt(x, 0, 0) = +Inf if x = 0, otherwise 0
//	Voigt(x, sigma, gamma) = NaN if a width is negative or any argument is NaN
//	Voigt(x, sigma, gamma) = 0 otherwise, if any argument is infinite
func voigt[T Float](x, sigma, gamma T) T {
	x = Abs(x)
	largest := AtLeast(x, AtLeast(sigma, gamma))
	switch {
	case IsNaN(x) || !(sigma >= 0 && gamma >= 0):
		return NaN[T]()
	case largest == Inf[T]():
		return 0
	case largest == 0:
		return Inf[T]()
	}

	// Work in units of the largest argument. The wings are proportional to a tiny
	// gamma, so lift that to where it cannot underflow, and drop the result after.
	n := Binade(largest)
	drop := min(Binade(gamma)-n+Exponent(Pick[T](0x1p40, 0x1p100)), 0)
	line := Complex[T]{Re: Ldexp(x, -n), Im: Abs(Ldexp(gamma, -n-drop))}
	width := PairOf(Coeffs[T](&elementary.Sqrt2)).Times(Abs(Ldexp(sigma, -n)))

	// The Gaussian magnifies an error in Re z by 2·z², so that is kept in two words.
	perWidth := Pair[T]{Hi: 1}.Div(width)
	re, im := perWidth.Times(line.Re).Tight(), perWidth.Times(line.Im).Sum()
	height := perWidth.Mul(PairOf(Coeffs[T](&elementary.RsqrtPi)))
	var smooth T
	if z := (Complex[T]{Re: re.Hi, Im: im}); z.Norm() < tileRadius[T]()*tileRadius[T]() {
		smooth = height.Times(fromTile(z, -re.Lo).Re).Sum()
	} else {
		// In this form the first term is the Lorentzian, and sigma may be zero.
		smooth = fromInfinity(PairOf(Coeffs[T](&elementary.OneOverPi)), line, width.Hi).Re
	}
	if !(im <= axisBand && re.Hi < Pick[T](15, 39)) {
		return LdexpWide(smooth, drop-n)
	}

	phase := elementary.SmallRadians(T(2 * re.Hi * im))
	phase.Steps += 8
	peak := elementary.Exp(re.Mul(re).Neg().Plus(T(im * im))).Mul(elementary.Sin(phase)).Mul(height)
	// The smooth part can be negative, so add before scaling up, unless it is so small that both might underflow.
	var early int32
	if drop < 0 || gamma == 0 {
		early = -n
	}
	return Ldexp(LdexpWide(smooth, drop+early)+LdexpWide(peak.Frac.Sum(), peak.Exp+early), -n-early)
}
