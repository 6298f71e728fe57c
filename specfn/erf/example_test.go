package erf_test

import (
	"fmt"

	"github.com/isomath/isomath/specfn/erf"
)

func ExampleErfcx() {
	// erfc underflows here, but the scaled function does not.
	fmt.Printf("%g %.6g\n", erf.Erfc(30.0), erf.Erfcx(30.0))
	// Output: 0 0.0187959
}

func ExampleNormCDFInvTo() {
	p := []float32{1e-30, 0.025, 0.5, 0.975}
	erf.NormCDFInvTo(p, p)
	fmt.Printf("%.4f\n", p)
	// Output: [-11.4640 -1.9600 0.0000 1.9600]
}
