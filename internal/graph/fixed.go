package graph

import "github.com/isomath/isomath/internal/kernel"

// A term of a sum, scaled to be at most 1, is split into a multiple of 2^-HiBits and one of 2^-(HiBits + LoBits).
// Up to MaxTurns of either kind add up exactly in a float64, and from there on they are added as integers.
// No addition rounds, so their order cannot matter.
const (
	HiBits   = 40
	LoBits   = 40
	MaxTurns = 1 << 12
)

// A fixed is whole + hi·2^-HiBits + lo·2^-(HiBits + LoBits). hi and lo are proper digits, so a number has one form.
type fixed struct{ whole, hi, lo int64 }

func (f *fixed) add(whole, hi, lo int64) {
	lo += f.lo
	hi += f.hi + lo>>LoBits
	*f = fixed{f.whole + whole + hi>>HiBits, hi & (1<<HiBits - 1), lo & (1<<LoBits - 1)}
}

// addLanes adds the sums in hi and lo, and clears them. It reports false and adds nothing if one is NaN.
func (f *fixed) addLanes(hi, lo []float64) bool {
	var his, los int64
	valid := true
	for i, x := range hi {
		valid = valid && x == x
		his, los = his+int64(x*(1<<HiBits)), los+int64(lo[i]*(1<<(HiBits+LoBits)))
	}
	clear(hi)
	clear(lo)
	if valid {
		f.add(0, his, los)
	}
	return valid
}

func (f fixed) float() float64 {
	sum := kernel.Triple[float64]{Hi: float64(f.whole)}
	return sum.Plus(float64(float64(f.hi) / (1 << HiBits))).Plus(float64(float64(f.lo) / (1 << (HiBits + LoBits)))).Sum()
}
