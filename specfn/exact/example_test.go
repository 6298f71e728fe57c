package exact_test

import (
	"fmt"

	"github.com/isomath/isomath/specfn/exact"
)

// Rounding outward gives an interval that is certain to hold √2/3.
func Example() {
	lo := exact.DivDown(exact.SqrtDown(2.0), 3)
	hi := exact.DivUp(exact.SqrtUp(2.0), 3)
	fmt.Println(lo, hi)
	// Output: 0.4714045207910316 0.47140452079103173
}

func ExampleFMA() {
	x := float32(1 + 0x1p-12)
	fmt.Printf("%x\n", exact.FMA(x, x, 0x1p-60))
	// Output: 0x1.002002p+00
}
