// Package numtext reads and writes numbers as the command line and reports spell them.
package numtext

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unsafe"

	"github.com/isomath/isomath/internal/kernel"
)

func bits[T kernel.Float]() int { return 8 * int(unsafe.Sizeof(T(0))) }

// Append appends the parts of one number, separated by commas, each in the shortest form that reads back exactly.
func Append[T kernel.Float](b []byte, parts []T) []byte {
	for i, x := range parts {
		if i > 0 {
			b = append(b, ',')
		}
		b = strconv.AppendFloat(b, float64(x), 'g', -1, bits[T]())
	}
	return b
}

// Parse reads a decimal or hexadecimal number, Inf or NaN, and rounds it once to T.
func Parse[T kernel.Float](text string) (T, error) {
	x, err := strconv.ParseFloat(text, bits[T]())
	if err == nil {
		return T(x), nil
	}
	// C writes a NaN's sign, and word processors a typographic minus.
	if rest, ok := strings.CutPrefix(text, "−"); ok {
		return Parse[T]("-" + rest)
	}
	if strings.EqualFold(text, "-nan") || strings.EqualFold(text, "+nan") {
		return kernel.NaN[T](), nil
	}
	if errors.Is(err, strconv.ErrRange) {
		return 0, fmt.Errorf("%.40q is too large for float%d; write Inf if that is meant", text, bits[T]())
	}
	return 0, fmt.Errorf("%.40q is not a number", text)
}
