package exact

import (
	"math/big"

	"github.com/isomath/isomath/tools/internal/arb"
)

// A Rational is a polynomial with rational coefficients, from the constant term up.
type Rational []*big.Rat

// AddProduct returns p + c·q·r.
func (p Rational) AddProduct(c *big.Rat, q, r Rational) Rational {
	sum := make(Rational, max(len(p), len(q)+len(r)-1))
	for i := range sum {
		sum[i] = new(big.Rat)
		if i < len(p) {
			sum[i].Set(p[i])
		}
	}
	for i, a := range q {
		for j, b := range r {
			term := new(big.Rat).Mul(a, b)
			sum[i+j].Add(sum[i+j], term.Mul(term, c))
		}
	}
	return sum
}

func (p Rational) at(x arb.Ball) arb.Ball {
	sum := x.Num(0)
	for i := len(p) - 1; i >= 0; i-- {
		sum = sum.Mul(x).Add(x.Rat(p[i]))
	}
	return sum
}

// Debye returns Debye's first n polynomials u(k, p), each divided by pᵏ and written in p² (DLMF 10.41.9).
func Debye(n int) []Rational {
	u := []Rational{{big.NewRat(1, 1)}}
	for k := range n - 1 {
		var next Rational
		for j, c := range u[k] {
			// What p²(1 - p²)/2·d/dp + ∫(1 - 5p²)/8 makes of pᵉ.
			e := int64(k + 2*j)
			image := make(Rational, j+2)
			for i := range image {
				image[i] = new(big.Rat)
			}
			image[j], image[j+1] = big.NewRat(4*e*(e+1)+1, 8*(e+1)), big.NewRat(-4*e*(e+3)-5, 8*(e+3))
			next = next.AddProduct(c, image, u[0])
		}
		u = append(u, next)
	}
	return u
}
