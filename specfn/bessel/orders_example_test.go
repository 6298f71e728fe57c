package bessel_test

import (
	"fmt"

	"github.com/isomath/isomath/specfn/bessel"
)

func ExampleJn() {
	// The turning point of a large order takes no longer than any other argument.
	fmt.Printf("%.12g\n", bessel.Jn(1_000_000, 1e6))
	// Output: 0.00447307318338
}

func ExampleIve() {
	// The mean resultant length of a von Mises–Fisher distribution in 1000 dimensions. Iv would overflow.
	const half, kappa = 500.0, 5000.0
	fmt.Printf("%.4f\n", bessel.Ive(half, kappa)/bessel.Ive(half-1, kappa))
	// Output: 0.9051
}

func ExampleJnAll() {
	j := make([]float64, 40)
	bessel.JnAll(j, 10)
	// J₀ + 2·J₂ + 2·J₄ + … = 1.
	sum := j[0]
	for n := 2; n < len(j); n += 2 {
		sum += 2 * j[n]
	}
	fmt.Printf("%.14f\n", sum)
	// Output: 1.00000000000000
}
