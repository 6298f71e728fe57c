package points

import (
	"math"
	"math/big"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/kernel"
	"github.com/isomath/isomath/internal/reference"
	"github.com/isomath/isomath/tools/internal/arb"
	"github.com/isomath/isomath/tools/internal/fit"
)

// Solve returns the reference point at z.
func Solve[T kernel.Float](f catalogue.Function, r Recipe, z complex128, region reference.Region) reference.Point[T] {
	p := reference.Point[T]{Region: region, EachPart: r.EachPart != nil && r.EachPart(z)}
	p.Parts[0].Arg, p.Parts[1].Arg = T(real(z)), T(imag(z))
	if f.NonNegative && real(z) < 0 {
		p.Region, p.Parts[0].Want = reference.Special, kernel.NaN[T]()
		return p
	}
	if r.Pole != nil && r.Pole(real(z)) != 0 {
		p.Region, p.Parts[0].Want = reference.Special, T(r.Pole(real(z)))
		return p
	}
	values := arb.Solve(int(precisionOf[T]())+24, func(c *arb.Context) []arb.Ball {
		arg := c.Complex(real(z), imag(z))
		balls := []arb.Ball{r.Exact(arg)}
		if !f.Complex {
			balls[0] = balls[0].Re()
		} else if r.Cancelling != nil {
			for _, term := range r.Cancelling(z) {
				balls = append(balls, term(arg))
			}
		}
		return balls
	})

	exact, norm := values[0], modulus(values[0])
	re, im, largest := unit[T](exact.Re), unit[T](exact.Im), norm
	for _, term := range values[1:] {
		if m := modulus(term); m.Cmp(largest) > 0 {
			largest = m
		}
		if r.PartsCancel {
			re, im = max(re, unit[T](term.Re)), max(im, unit[T](term.Im))
		}
	}
	// A point is beside a zero if at least half of the larger term has cancelled.
	if new(big.Float).SetMantExp(norm, 1).Cmp(largest) < 0 {
		norm = largest
	}
	p.NormUnit = int16(min(exponent[T](norm), math.MaxInt16))
	setValue(&p.Parts[0], exact.Re, re)
	setValue(&p.Parts[1], exact.Im, im)
	if !f.Complex {
		p.NormUnit = p.Parts[0].Unit
	}
	return p
}

func modulus(z arb.Number) *big.Float {
	square := func(x *big.Float) *big.Float { return new(big.Float).SetPrec(64).Mul(x, x) }
	return new(big.Float).Sqrt(new(big.Float).Add(square(z.Re), square(z.Im)))
}

// exponent returns the exponent of the ULP of x, as if there were no overflow.
func exponent[T kernel.Float](x *big.Float) int {
	p := precisionOf[T]()
	lowest := fit.Pick(p, -149, -1074)
	if x.Sign() == 0 {
		return lowest
	}
	return max(x.MantExp(nil)-int(p), lowest)
}

// unit is exponent, up to that of the largest float.
func unit[T kernel.Float](x *big.Float) int {
	return min(exponent[T](x), fit.Pick(precisionOf[T](), 104, 971))
}

func setValue[T kernel.Float](part *reference.Part[T], exact *big.Float, unit int) {
	if kernel.Single[T]() {
		want, _ := exact.Float32()
		part.Want = T(want)
	} else {
		want, _ := exact.Float64()
		part.Want = T(want)
	}
	part.Unit = int16(unit)
	if kernel.IsFinite(part.Want) {
		rest := new(big.Float).Sub(exact, big.NewFloat(float64(part.Want)))
		residual, _ := rest.SetMantExp(rest, reference.ResidualBits-unit).Float64()
		part.Residual = int16(math.Round(residual))
	}
}
