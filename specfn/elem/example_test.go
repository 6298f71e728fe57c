package elem_test

import (
	"fmt"

	"github.com/isomath/isomath/specfn/elem"
)

func ExampleSin() {
	fmt.Printf("%.12f\n", elem.Sin(1e22))
	// Output: -0.852200849767
}
