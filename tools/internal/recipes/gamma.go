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

var lgammaNear = fit.Piecewise{
	Name: "lgammaNear", Doc: "log Γ(x)", F: exact.Lgamma, Grid: kernel.Grid{From: 1.0 / 16, To: 128, Bits32: 4, Bits64: 4},
	Zeros: true, Degree32: 5, Degree64: 9, Narrow: 3, Staged: true,
}

var lgammaZeros = fit.Piecewise{
	Name: "lgammaZeros", Doc: "1/|Γ(-a)| - 1 wherever |log|Γ(-a)|| < 1 and a > 2", Pieces: lgammaZeroPieces,
	Zeros: true, Degree32: 5, Degree64: 9, Narrow: 2,
}

func halfLog2Pi(c *arb.Context) arb.Ball { return c.Pi().Times(2).Log().Over(2) }

var gammaTables = fit.Package{
	Dir:       "specfn/gamma",
	Constants: []fit.Constant{{Name: "halfLog2Pi", Doc: "½·log 2π", Value: halfLog2Pi}},
	Tables: []fit.Recipe{
		lgammaNear,
		lgammaZeros,
		fit.Split("oneOverPi", "1/π", 2, func(c *arb.Context) arb.Ball { return c.Pi().Inv() }),
		fit.Series{
			Name: "lgammaSeries", Doc: "log Γ(1 + v)/v", From: -1.0 / 16, To: 1.0 / 16, Spare: 4,
			F:      func(v arb.Ball) arb.Ball { return exact.Lgamma(v.Plus(1)).Div(v) },
			Weight: func(v arb.Ball) arb.Ball { return v.Div(v.Abs().Log()) },
		},
		fit.Series{
			Name: "stirlingSeries", Doc: "x·(log Γ(x) - (x - ½)·log x + x - ½·log 2π) with v = 1/x²", To: 1.0 / (128 * 128), Spare: 6,
			F: ofInverseSquare(func(x arb.Ball) arb.Ball {
				return exact.Lgamma(x).Sub(x.Plus(-0.5).Mul(x.Log())).Add(x).Sub(halfLog2Pi(x.Context)).Mul(x)
			}),
			Weight: ofInverseSquare(func(x arb.Ball) arb.Ball { return exact.Lgamma(x).Mul(x).Inv() }),
		},
	},
}

// lgammaZeroPieces follows the index in lgammaBesideZero. Beside the integer n
// the zeros are about 1/n! away, and the last n is the last with a float that close.
func lgammaZeroPieces(p fit.Precision) []fit.Piece {
	// Γ(-a) is negative where ⌊a⌋ is even.
	between := func(floor int) fit.Func {
		return func(a arb.Ball) arb.Ball { return a.Neg().Rgamma().Times(float64(floor%2*2 - 1)).Plus(-1) }
	}
	var pieces []fit.Piece
	for i := 64; i < 144; i++ {
		pieces = append(pieces, fit.Piece{F: between(i / 32), Lo: big.NewFloat(float64(i) / 32), Hi: big.NewFloat(float64(i+1) / 32)})
	}
	factorial := 24.0
	for n := 5; n <= fit.Pick(p, 10, 17); n++ {
		factorial *= float64(n)
		at := func(k float64) *big.Float {
			return fit.Value(func(c *arb.Context) arb.Ball { return c.Num(k).Over(factorial).Plus(float64(n)) })
		}
		pieces = append(pieces, fit.Piece{F: between(n - 1), Lo: at(-3), Hi: at(-0.3)}, fit.Piece{F: between(n), Lo: at(0.3), Hi: at(3)})
	}
	return pieces
}

var lgammaReference = points.Recipe{
	Exact:   exact.Lgamma,
	Special: append(limits(inf, inf, inf, inf), points.Case{Arg: 1}, points.Case{Arg: 2}),
	Pole: func(x float64) float64 {
		if x < 0 && x == math.Floor(x) {
			return inf
		}
		return 0
	},
	Choose: func(s *points.Set) {
		s.Edges(lgammaNear, 1, -1)
		s.Edges(lgammaZeros, -1)
		s.Range(0, 3, 8)
		s.Range(-20, 0, 4)
		s.Range(-4.5, -2, 8)
		s.Zeros(exact.Lgamma, 36, lgammaBracket)
		s.Overflow(exact.Lgamma, math.Ldexp(1, s.MaxExp()-12), math.Ldexp(1, s.MaxExp()-4))
		for range s.N / 4 {
			pole := -float64(1 + s.Random.IntN(1<<s.Random.IntN(9)))
			s.Reals(reference.Hard, pole+s.Sign()*s.Binade(-int(s.Precision), -1), -s.Binade(7, int(s.Precision)+1))
		}
		s.Reals(reference.Hard, -7.283535870312702e-158, -1e-30, -2.7505064)
	},
}

// lgammaBracket brackets the zeros at 1 and 2, then the two in each unit interval from -2 down.
func lgammaBracket(i int) (lo, hi *big.Float) {
	if i < 2 {
		return big.NewFloat(float64(i) + 0.7), big.NewFloat(float64(i) + 1.3)
	}
	pole, side := -float64(i/2+1+i%2), float64(i%2*2-1)
	// The zero is about 1/n! from the pole at -n.
	at := func(k float64) *big.Float {
		return fit.Value(func(c *arb.Context) arb.Ball { return c.Num(1 - pole).Rgamma().Times(side * k).Plus(pole) })
	}
	if i == 2 {
		return at(0.5), at(1.1)
	}
	return at(0.5), at(2)
}
