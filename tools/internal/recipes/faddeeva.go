package recipes

import (
	"math"
	"math/cmplx"

	"github.com/isomath/isomath/internal/reference"
	"github.com/isomath/isomath/tools/internal/arb"
	"github.com/isomath/isomath/tools/internal/exact"
	"github.com/isomath/isomath/tools/internal/fit"
	"github.com/isomath/isomath/tools/internal/points"
)

const (
	wTilesPerUnit = 4
	// Beyond these radii the expansion at infinity is accurate, in each component.
	wTileRadius32, wTileRadius64 = 5, 8
)

func twoOverSqrtPi(c *arb.Context) arb.Ball { return exact.RsqrtPi(c).Times(2) }

var faddeevaTables = fit.Package{
	Dir: "specfn/faddeeva",
	Constants: []fit.Constant{
		{Name: "twoOverSqrtPi", Doc: "2/√π", Value: twoOverSqrtPi},
		fit.Exactly("wTilesPerUnit", "the number of points of wTiles in a unit of length", wTilesPerUnit),
		fit.Exactly("wTileRadius32", "how far from the origin wTiles reaches for float32", wTileRadius32),
		fit.Exactly("wTileRadius64", "how far from the origin wTiles reaches for float64", wTileRadius64),
	},
	Tables: []fit.Recipe{
		fit.Values{
			Name: "wTiles", Rows: wTileRows,
			Doc: "w, w' and w'' on a square grid in the first quadrant, line by line, as real and imaginary parts.\n" +
				"The line on the real axis leaves out exp(-z²). Points that no argument is nearest to are zero",
		},
		taylor("wSeries", "(2k - 1)!!/2ᵏ for k = 1, 2, …", 12, 18,
			func(c *arb.Context) arb.Ball { return c.Num(1) },
			func(before arb.Ball, k float64) arb.Ball { return before.Times(k - 0.5) }),
		taylor("cerfSeries", "(2/√π)·(-1)ᵏ/(k!·(2k + 1)) for k = 1, 2, …", 10, 18,
			twoOverSqrtPi,
			func(before arb.Ball, k float64) arb.Ball { return before.Times(1 - 2*k).Over(k * (2*k + 1)) }),
	},
}

func wTileRows(p fit.Precision) [][]float64 {
	radius := fit.Pick(p, wTileRadius32, wTileRadius64) * wTilesPerUnit
	return fit.Tabulate((radius+1)*(radius+1), func(n int) []float64 {
		i, j := float64(n%(radius+1)), float64(n/(radius+1))
		if math.Hypot(max(i-0.5, 0), max(j-0.5, 0)) > float64(radius) {
			return make([]float64, 6)
		}
		var row []float64
		for _, d := range arb.Solve(100, func(c *arb.Context) []arb.Ball {
			z := c.Complex(i, j).Over(wTilesPerUnit)
			w := exact.W(z)
			if j == 0 {
				w = w.Im().TimesI()
			}
			first := exact.RsqrtPi(c).TimesI().Sub(z.Mul(w)).Times(2)
			return []arb.Ball{w, first, w.Add(z.Mul(first)).Times(-2)}
		}) {
			row = append(row, p.Round(d.Re), p.Round(d.Im))
		}
		return row
	})
}

var wReference = points.Recipe{
	Exact: exact.W,
	Cancelling: func(z complex128) []fit.Func {
		if imag(z) >= 0 {
			return nil
		}
		return []fit.Func{
			func(z arb.Ball) arb.Ball { return exact.Gaussian(z).Times(2) },
			func(z arb.Ball) arb.Ball { return exact.W(z.Neg()) },
		}
	},
	PartsCancel: true,
	EachPart:    func(complex128) bool { return true },
	Special: append(notFinite(complex(1, -inf), complex(inf, -inf)),
		points.Case{Arg: 0, Want: 1},
		points.Case{Arg: complex(negZero, 0), Want: complex(1, negZero)},
		points.Case{Arg: complex(1, inf)}, points.Case{Arg: complex(inf, inf)}, points.Case{Arg: complex(inf, -1)},
		points.Case{Arg: complex(-inf, 1), Want: complex(0, negZero)},
		points.Case{Arg: complex(0, -inf), Want: complex(inf, 0)},
	),
	Choose: func(s *points.Set) {
		choosePlane(s)
		// The zeros solve 2·exp(-z²) = w(-z) ≈ -i/(z√π).
		chooseComplexZeros(s, exact.W, func(k float64) complex128 {
			z := cmplx.Sqrt(complex(0, -2*math.Pi*k))
			return cmplx.Sqrt(complex(0, -2*math.Pi*k) + cmplx.Log(2i*math.SqrtPi*z))
		})
		for _, z := range []complex128{0.5 - 9.3i, 20 + 0.25i, 1 - 10i, 0.5} {
			s.Add(reference.Hard, z)
		}
	},
}

var cerfReference = points.Recipe{
	Exact: arb.Ball.Erf,
	Cancelling: func(z complex128) []fit.Func {
		if cmplx.Abs(z) < 2 {
			return nil // The zero at the origin is no difference of terms, and the next is at |z| = 2.37.
		}
		return []fit.Func{func(z arb.Ball) arb.Ball { return z.Num(1) }}
	},
	EachPart: besideAxis,
	Special: append(notFinite(complex(1, inf), complex(inf, inf), complex(-inf, -inf)),
		points.Case{},
		points.Case{Arg: complex(negZero, negZero), Want: complex(negZero, negZero)},
		points.Case{Arg: complex(inf, 1), Want: 1},
		points.Case{Arg: complex(-inf, -1), Want: complex(-1, negZero)},
		points.Case{Arg: complex(negZero, inf), Want: complex(negZero, inf)},
	),
	Choose: func(s *points.Set) {
		choosePlane(s)
		// The zeros solve exp(z²)·z√π ≈ 1.
		chooseComplexZeros(s, arb.Ball.Erf, func(k float64) complex128 {
			z := cmplx.Sqrt(complex(0, 2*math.Pi*k))
			return cmplx.Sqrt(complex(0, 2*math.Pi*k) - cmplx.Log(math.SqrtPi*z))
		})
		s.Add(reference.Hard, 8.9+10i)
		s.Add(reference.Hard, 0.99984306+0.017713945i)
	},
}

// besideAxis reports whether z is so near an axis that a component can be small with no zero of its own nearby.
func besideAxis(z complex128) bool {
	x, y := math.Abs(real(z)), math.Abs(imag(z))
	return min(x, y) <= 0.125 && x*y < 0.5
}

// notFinite returns the cases that give NaN: the given arguments, and those with a NaN in them.
func notFinite(args ...complex128) []points.Case {
	var cases []points.Case
	for _, z := range append(args, complex(nan, 0), complex(0, nan), complex(nan, inf), complex(inf, nan)) {
		cases = append(cases, points.Case{Arg: z, Want: complex(nan, nan)})
	}
	return cases
}

// choosePlane covers what w and its relatives share, in every quadrant and either way round.
func choosePlane(s *points.Set) {
	add := func(region reference.Region, x, y float64) {
		if s.Sign() < 0 {
			x, y = y, x
		}
		s.Add(region, complex(s.Sign()*x, s.Sign()*y))
	}
	radius := float64(fit.Pick(s.Precision, wTileRadius32, wTileRadius64))
	nudge := func(x float64) float64 { return s.Step(x, s.Random.IntN(3)-1) }
	edge := func() float64 { return nudge((math.Floor(s.Uniform(0, radius*wTilesPerUnit)) + 0.5) / wTilesPerUnit) }
	ln := func(exp int) float64 { return float64(float64(exp) * math.Ln2) }
	for range s.N / 16 {
		reach := math.Sqrt(ln(s.MaxExp() - s.MinExp()))
		add(reference.Axes, s.Uniform(0, reach), s.Binade(s.MinExp(), 0))
		add(reference.Axes, s.Uniform(0, reach), s.Binade(s.MinExp(), s.MinExp()+2*int(s.Precision)))
		add(reference.Axes, s.Uniform(0, radius+2), s.Binade(-int(s.Precision), 0))
		add(reference.Axes, s.Uniform(0, radius+2), s.Uniform(0, 0.4))
		add(reference.Axes, s.Binade(-8, 6), 0)

		add(reference.Breakpoints, edge(), edge())
		add(reference.Breakpoints, s.Uniform(0, radius+2), nudge(0.5/wTilesPerUnit))
		// Where the tiles end, and where the series of erf does.
		sin := s.Binade(-6, 0)
		cos := nudge(math.Sqrt(math.FMA(-sin, sin, 1)))
		add(reference.Breakpoints, radius*sin, radius*cos)
		add(reference.Breakpoints, sin/math.Sqrt2, cos)
		add(reference.Breakpoints, sin, cos/math.Sqrt2)

		add(reference.Breakpoints, 512*sin, nudge(512*(1-sin)))

		// Along the diagonals exp(-z²) stays finite while its phase grows without bound.
		x := s.Binade(0, s.MaxExp())
		add(reference.Hard, x, nudge(x))
		x = s.Binade(0, int(s.Precision)/2+4)
		add(reference.Hard, x, math.Sqrt(math.FMA(x, x, s.Uniform(0, 50))))
		x = s.Binade(-3, 8)
		add(reference.Thresholds, x, math.Sqrt(math.FMA(x, x, s.Uniform(ln(s.MaxExp())-8, ln(-s.MinExp())+6))))
	}
}

// chooseComplexZeros refines a guess at each zero by the secant method, and adds points at and around it.
func chooseComplexZeros(s *points.Set, f fit.Func, guess func(k float64) complex128) {
	value := func(z complex128) complex128 {
		v := arb.Solve(60, func(c *arb.Context) []arb.Ball { return []arb.Ball{f(c.Complex(real(z), imag(z)))} })[0]
		re, _ := v.Re.Float64()
		im, _ := v.Im.Float64()
		return complex(re, im)
	}
	for k := range min(s.N/64, 200) {
		z := guess(float64(k + 1))
		before := z * 1.0001
		for range 30 {
			if step := value(z) * (z - before) / (value(z) - value(before)); cmplx.Abs(step) > 0 {
				before, z = z, z-step
			}
		}
		s.Add(reference.Zeros, z)
		s.Add(reference.Zeros, z+complex(s.Sign()*s.Binade(-20, -1), s.Sign()*s.Binade(-20, -1)))
	}
}
