package fit

import (
	"math"
	"math/big"

	"github.com/isomath/isomath/tools/internal/arb"
)

// A Func is a real function, evaluated by Arb.
type Func = func(arb.Ball) arb.Ball

// sampleBits is the accuracy of the values that fits start from. It covers four-word constants.
const sampleBits = 240

// narrowBits is the precision of a float64 whose low word is zero. OpenCL
// kernels keep a column of such words in half the space.
const narrowBits = 21

// A Precision is the number of significant bits in a floating-point type.
type Precision uint

// The precisions of float32 and float64.
const (
	Single Precision = 24
	Double Precision = 53
)

// Pick returns the value that suits p.
func Pick[V any](p Precision, single, double V) V {
	if p == Single {
		return single
	}
	return double
}

// Round returns the nearest value of precision p.
func (p Precision) Round(x *big.Float) float64 {
	return toFloat(roundTo(x, uint(p)))
}

// Split returns n words of precision p that add up to x.
func (p Precision) Split(x *big.Float, n int) []float64 {
	words := make([]float64, n)
	for i := range words {
		words[i] = p.Round(x)
		x = sub(x, num(words[i]))
	}
	return words
}

// Value returns the real constant that f computes.
func Value(f func(*arb.Context) arb.Ball) *big.Float {
	return arb.Solve(sampleBits, func(c *arb.Context) []arb.Ball { return []arb.Ball{f(c).Re()} })[0].Re
}

func eval(f Func, x *big.Float) *big.Float { return arb.Eval(sampleBits, f, x) }

func zero() *big.Float               { return new(big.Float).SetPrec(arb.Precision) }
func num(x float64) *big.Float       { return zero().SetFloat64(x) }
func add(x, y *big.Float) *big.Float { return zero().Add(x, y) }
func sub(x, y *big.Float) *big.Float { return zero().Sub(x, y) }
func mul(x, y *big.Float) *big.Float { return zero().Mul(x, y) }
func quo(x, y *big.Float) *big.Float { return zero().Quo(x, y) }
func magnitude(x *big.Float) float64 { return math.Abs(toFloat(x)) }

func roundTo(x *big.Float, bits uint) *big.Float { return new(big.Float).SetPrec(bits).Set(x) }

func toFloat(x *big.Float) float64 {
	f, _ := x.Float64()
	return f
}

// Negligible returns a number that is nothing beside an ULP of 1, but whose square is still normal. Many processors are slow at subnormal numbers.
func (p Precision) Negligible() float64 { return Pick(p, 0x1p-60, 0x1p-400) }
