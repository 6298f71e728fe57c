package fit

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/isomath/isomath/tools/internal/arb"
)

// nodeCount is how many points a fit samples. It is even, so that no node falls on the middle of the interval.
const nodeCount = 48

// A sample asks that weight·(p(x) - y) be small.
type sample struct{ x, y, weight *big.Float }

// A polynomial lists its coefficients from the constant term up.
type polynomial []*big.Float

// nodes returns the Chebyshev nodes of [lo, hi]. Least squares on them comes
// within a few tenths of a bit of the minimax error.
func nodes(lo, hi *big.Float) []*big.Float {
	xs := make([]*big.Float, nodeCount)
	for i := range xs {
		xs[i] = add(lo, mul(sub(hi, lo), chebyshevFractions[i]))
	}
	return xs
}

// chebyshevNode returns node i of n on [0, 1]. It comes from Arb, because math.Cos differs between machines and the tables must not.
func chebyshevNode(i, n int) *big.Float {
	return Value(func(c *arb.Context) arb.Ball { return c.Num(float64(2*i + 1)).Over(float64(4 * n)).SinPi().Square() })
}

// chebyshevFractions are rounded, since least squares needs no exact nodes.
var chebyshevFractions = func() (fractions [nodeCount]*big.Float) {
	for i := range fractions {
		fractions[i] = roundTo(chebyshevNode(i, nodeCount), 64)
	}
	return fractions
}()

func (p polynomial) at(x *big.Float) *big.Float {
	sum := zero()
	for _, c := range slices.Backward(p) {
		sum.Add(sum.Mul(sum, x), c)
	}
	return sum
}

func (p polynomial) derivative() polynomial {
	d := make(polynomial, len(p)-1)
	for k := range d {
		d[k] = mul(p[k+1], num(float64(k+1)))
	}
	return d
}

// worst returns the largest weighted error of p.
func (p polynomial) worst(samples []sample) float64 {
	worst := 0.0
	for _, s := range samples {
		worst = max(worst, magnitude(mul(sub(p.at(s.x), s.y), s.weight)))
	}
	return worst
}

// leastSquares returns the best polynomial whose kth coefficient has bits[k]
// significant bits. Zero bits leave a term out.
//
// The coefficient whose rounding matters most is rounded first, and those that
// remain are solved for again to make up for it (Babai's nearest plane).
func leastSquares(samples []sample, bits []uint) polynomial {
	var powers []int
	for k, b := range bits {
		if b > 0 {
			powers = append(powers, k)
		}
	}
	system := newNormalEquations(samples, len(bits))
	ideal := system.solve(powers, slices.Repeat([]uint{arb.Precision}, len(bits)))
	harm := func(k int) int {
		if ideal[k].Sign() == 0 {
			return math.MinInt
		}
		return 2*(ideal[k].MantExp(nil)-int(bits[k])) + system.moments[2*k].MantExp(nil)
	}
	slices.SortStableFunc(powers, func(j, k int) int { return cmp.Compare(harm(j), harm(k)) })
	return system.solve(powers, bits)
}

// normalEquations holds Σw²xᵏ and Σw²xᵏy.
type normalEquations struct{ moments, targets []*big.Float }

func newNormalEquations(samples []sample, terms int) normalEquations {
	e := normalEquations{zeros(2*terms - 1), zeros(terms)}
	for _, s := range samples {
		power := mul(s.weight, s.weight)
		for k, moment := range e.moments {
			moment.Add(moment, power)
			if k < terms {
				e.targets[k].Add(e.targets[k], mul(power, s.y))
			}
			power.Mul(power, s.x)
		}
	}
	return e
}

// solve eliminates the given powers in order, then rounds them in reverse order as it substitutes back.
func (e normalEquations) solve(powers []int, bits []uint) polynomial {
	n := len(powers)
	rows := make([][]*big.Float, n)
	for i, j := range powers {
		for _, k := range powers {
			rows[i] = append(rows[i], e.moments[j+k])
		}
		rows[i] = append(rows[i], e.targets[j])
	}
	for i, pivot := range rows {
		for _, row := range rows[i+1:] {
			factor := quo(row[i], pivot[i])
			for j := i + 1; j <= n; j++ {
				row[j] = sub(row[j], mul(factor, pivot[j]))
			}
		}
	}
	p := polynomial(zeros(len(e.targets)))
	for i, row := range slices.Backward(rows) {
		rest := row[n]
		for j := i + 1; j < n; j++ {
			rest = sub(rest, mul(row[j], p[powers[j]]))
		}
		p[powers[i]] = roundTo(quo(rest, row[i]), bits[powers[i]])
	}
	return p
}

func zeros(n int) []*big.Float {
	z := make([]*big.Float, n)
	for i := range z {
		z[i] = zero()
	}
	return z
}
