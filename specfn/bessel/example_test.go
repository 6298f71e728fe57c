package bessel_test

import (
	"fmt"

	"github.com/isomath/isomath/specfn/bessel"
)

func ExampleJ0() {
	// Even at the float nearest a zero, all the digits are right.
	fmt.Printf("%.12g\n", bessel.J0(2.404825557695773))
	// Output: -6.10876525974e-17
}

func ExampleI0eTo() {
	x := []float64{0, 1, 1000}
	bessel.I0eTo(x, x)
	fmt.Printf("%.6f\n", x)
	// Output: [1.000000 0.465760 0.012617]
}
