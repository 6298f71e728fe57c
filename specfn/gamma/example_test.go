package gamma_test

import (
	"fmt"
	"math"

	"github.com/isomath/isomath/specfn/gamma"
)

func ExampleGamma() {
	fmt.Println(gamma.Gamma(11.0))
	// Output: 3.6288e+06
}

func ExampleLgamma() {
	// Γ(-2.5) is negative, so its logarithm comes with a sign.
	fmt.Printf("%.6f\n", gamma.Sign(-2.5)*math.Exp(gamma.Lgamma(-2.5)))
	// Output: -0.945309
}
