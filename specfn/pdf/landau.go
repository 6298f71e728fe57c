//isomath:kernel

package pdf

import (
	"github.com/isomath/isomath/internal/elementary"
	. "github.com/isomath/isomath/internal/kernel"
)

// landau returns Landau's density φ at v = (x - mean)/sigma,
//
//	φ(v) = (1/π)·∫₀^∞ exp(-t·log t - v·t)·sin(πt) dt.
//
// As in RooFit it is not divided by sigma, it peaks at v = -0.2228, and it is 0 unless sigma is positive.
func landau[T Float](x, mean, sigma T) T {
	v := standardPair(x, mean, sigma)
	switch {
	case sigma <= 0 || v.Hi < landauFrom || v.Hi > Pick[T](0x1p80, 0x1p540) || sigma == Inf[T]():
		return nanUnless[T](!IsNaN(x-mean) && sigma < Inf[T](), 0)
	case v.Hi < landauKnee:
		// The saddle point of the inverse Laplace transform is at u = exp(-1 - v), and gives √u·e⁻ᵘ.
		log := v.Neg().Plus(-1)
		u := elementary.Exp(log)
		power := u.Frac.Times(-Pow2[T](u.Exp)).Add(log.Times(0.5)).Tight()
		return elementary.Exp(power).Mul(Piecewise(&landauRise, v.Hi-landauFrom)).Value()
	case v.Hi < landauFar:
		return Piecewise(&landauBody, v.Sum()-landauKnee).Sum()
	}
	far := v.Sum()
	// φ·v² tends to 1 like log(v)/v, which only a function of log v can follow.
	scaled := Piecewise(&landauTail, AtMost(elementary.Log(far).Sum(), T(landauTail.Grid.To))).Sum()
	return T(T(scaled/far) / far)
}
