package reference

import (
	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/kernel"
)

// A Summary describes the errors at a set of points.
type Summary struct {
	Points int
	// Broken counts the points whose error is not below the bound.
	Broken int
	Max    Error
	// Worst is the index of the point that uses most of its bound.
	Worst int

	share float64
}

// Measure compares got, the results at the points' [Rows], with their exact values: in all, and by [Region].
func Measure[T kernel.Float](f catalogue.Function, points []Point[T], got []T) (total Summary, regions [Special + 1]Summary) {
	for i, p := range points {
		e := p.ErrorOf(got[i*f.Parts():][:f.Parts()])
		share := p.Share(e, f.Bound)
		for _, s := range []*Summary{&total, &regions[p.Region]} {
			s.Points++
			if !(share < 1) {
				s.Broken++
			}
			if share > s.share || s.Points == 1 {
				s.share, s.Worst = share, i
			}
			s.Max = Error{max(s.Max.Norm, e.Norm), max(s.Max.Part, e.Part)}
		}
	}
	return total, regions
}
