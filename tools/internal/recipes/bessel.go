package recipes

import (
	"math"
	"math/big"

	"github.com/isomath/isomath/internal/kernel"
	"github.com/isomath/isomath/internal/reference"
	"github.com/isomath/isomath/tools/internal/arb"
	"github.com/isomath/isomath/tools/internal/exact"
	"github.com/isomath/isomath/tools/internal/fit"
	"github.com/isomath/isomath/tools/internal/points"
)

// waveFrom is where the tables of J and Y give way to modulus and phase.
const waveFrom = 64

var (
	j0Near = oscillating("j0Near", "J₀(x)", exact.J0, kernel.Grid{To: waveFrom, Bias: waveFrom, Bits32: 8, Bits64: 8})
	y0Near = oscillating("y0Near", "Y₀(x)", exact.Y0, kernel.Grid{From: 1.0 / 16, To: waveFrom, Bits32: 4, Bits64: 4, EvenFrom: 4})

	i0Scaled = decaying("i0Scaled", "e⁻ˣ·I₀(x)", func(x arb.Ball) arb.Ball { return x.IScaled(0) })
	i1Scaled = decaying("i1Scaled", "e⁻ˣ·I₁(x)/x", func(x arb.Ball) arb.Ball { return x.IScaled(1).Div(x) })
)

func oscillating(name, doc string, f fit.Func, grid kernel.Grid) fit.Piecewise {
	return fit.Piecewise{Name: name, Doc: doc, F: f, Grid: grid, Zeros: true, Degree32: 5, Degree64: 9, Narrow: 3, Staged: true}
}

func decaying(name, doc string, f fit.Func) fit.Piecewise {
	return fit.Piecewise{Name: name, Doc: doc, F: f, Grid: decayGrid(716), Degree32: 6, Degree64: 14, Narrow: 3, Staged: true}
}

func eulerMinusLn2(c *arb.Context) arb.Ball { return c.Euler().Sub(ln2(c)) }
func twoOverPi(c *arb.Context) arb.Ball     { return c.Pi().Inv().Times(2) }

var besselTables = fit.Package{
	Dir: "specfn/bessel",
	Tables: append([]fit.Recipe{
		j0Near, y0Near, i0Scaled, i1Scaled,
		fit.Split("eulerMinusLn2", "γ - ln 2", 2, eulerMinusLn2),
		fit.Split("twoOverPi", "2/π", 2, twoOverPi),
		fit.Split("sqrt2OverPi", "√(2/π)", 2, func(c *arb.Context) arb.Ball { return twoOverPi(c).Sqrt() }),
		fit.Series{
			Name: "j0Series", Doc: "(J₀(x) - 1)/x² with v = x²", To: 1.0 / 256, Weight: identity, Spare: 5,
			F: ofSquare(func(x arb.Ball) arb.Ball { return exact.J0(x).Plus(-1).Div(x.Square()) }),
		},
		fit.Series{
			Name: "y0Series", Doc: "(Y₀(x) - (2/π)·(log(x/2) + γ)·J₀(x))/x² with v = x²", To: 1.0 / 256, Weight: identity, Spare: 5,
			F: ofSquare(func(x arb.Ball) arb.Ball {
				l := x.Log().Add(eulerMinusLn2(x.Context)).Mul(twoOverPi(x.Context))
				return exact.Y0(x).Sub(l.Mul(exact.J0(x))).Div(x.Square())
			}),
		},
	}, waveTables("order0", 0)...),
}

// waveTables fits the modulus and the phase that J and Y of one order share.
func waveTables(prefix string, order float64) []fit.Recipe {
	// This is J + iY over its leading term, √(2/πx)·exp(i·(x - order·π/2 - π/4)).
	ratio := func(x arb.Ball) arb.Ball {
		lead := x.Sub(x.Pi().Times(order/2 + 0.25)).TimesI().Exp().Mul(twoOverPi(x.Context).Div(x).Sqrt())
		return x.J(order).Add(x.Y(order).TimesI()).Div(lead)
	}
	const to = 1.0 / (waveFrom * waveFrom)
	phase := ofInverseSquare(func(x arb.Ball) arb.Ball { return ratio(x).Arg().Mul(x) })
	return []fit.Recipe{
		fit.Series{
			Name: prefix + "Modulus", Doc: "x²·(√(πx/2)·|J + iY| - 1) with v = 1/x²", To: to, Weight: identity, Spare: 6,
			F: ofInverseSquare(func(x arb.Ball) arb.Ball { return ratio(x).Abs().Plus(-1).Mul(x.Square()) }),
		},
		// The fast phase serves results down to 2⁻¹⁴ of the modulus.
		fit.Series{Name: prefix + "Phase", Doc: "x·α(x) with v = 1/x²", F: phase, To: to, Weight: root, Spare: 14 + 5},
		fit.Series{Name: prefix + "FinePhase", Doc: "x·α(x) in pairs of words, with v = 1/x²", F: phase, To: to, Weight: root, Spare: 8, Pairs: true},
	}
}

var j0Reference = points.Recipe{
	Exact: exact.J0, Special: limits(0, 1, 1, 0),
	Choose: func(s *points.Set) {
		chooseWave(s, j0Near, 0.75)
		s.Reals(reference.Hard, 36.917175397041404, 328049.34, 33.749992, 33.749999999999986)
	},
}

var y0Reference = points.Recipe{
	Exact: exact.Y0, Special: limits(nan, -inf, -inf, 0),
	Choose: func(s *points.Set) {
		chooseWave(s, y0Near, 0.25)
		s.Reals(reference.Hard, 10.254186, 10.251173, 44.75)
	},
}

var i0Reference = points.Recipe{
	Exact: exact.I0, Special: limits(inf, 1, 1, inf),
	Choose: func(s *points.Set) { chooseGrowing(s, exact.I0, i0Scaled) },
}

var i1Reference = points.Recipe{
	Exact: exact.I1, Special: limits(-inf, negZero, 0, inf),
	Choose: func(s *points.Set) { chooseGrowing(s, exact.I1, i1Scaled) },
}

func chooseGrowing(s *points.Set, f fit.Func, scaled fit.Piecewise) {
	s.Edges(scaled, 1)
	s.Around(reference.Breakpoints, 93, 715)
	s.Overflow(f, 80, 720)
	s.Reals(reference.Hard, 713, 713.98, 91.5)
}

// chooseWave is for a function whose zeros are near (k + first)·π.
func chooseWave(s *points.Set, near fit.Piecewise, first float64) {
	s.Edges(near, 1)
	s.Around(reference.Breakpoints, 0x1p17, 0x1p40)
	s.Zeros(near.F, min(max(2000, s.N/4), 20000), func(k int) (lo, hi *big.Float) {
		middle := float64((float64(k) + first) * math.Pi)
		return big.NewFloat(middle - 0.3), big.NewFloat(middle + 0.3)
	})
	for range s.N / 8 {
		s.Reals(reference.Binades, s.Binade(6, int(s.Precision)+12))
	}
	for range min(s.N/8, 2*s.MaxExp()) {
		exp := s.Random.IntN(s.MaxExp()-12) + 12 - int(s.Precision)
		s.Reals(reference.Hard, nearEighthTurn(exp, s.Precision))
	}
}

// nearEighthTurn returns the float m·2^exp that is nearest a multiple of π/4,
// the hardest case for argument reduction. The m is the largest denominator to
// fit in p bits among the convergents of 2^exp/(π/4).
func nearEighthTurn(exp int, p fit.Precision) float64 {
	x := fit.Value(func(c *arb.Context) arb.Ball {
		ratio := c.Pi().Inv().Ldexp(exp + 2)
		return ratio.Sub(ratio.Floor())
	})
	before, m := 0.0, 1.0
	for {
		x.Quo(big.NewFloat(1), x)
		whole, _ := x.Int(nil)
		term := new(big.Float).SetInt(whole)
		x.Sub(x, term)
		a, _ := term.Float64()
		next := math.FMA(a, m, before)
		if next >= math.Ldexp(1, int(p)) {
			return math.Ldexp(m, exp)
		}
		before, m = m, next
	}
}
