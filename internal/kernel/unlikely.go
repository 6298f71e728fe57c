//isomath:kernel

package kernel

// Unlikely returns cond. As the whole condition of an if statement, it marks a
// branch that most vectors skip, so that they pay only for the test.
func Unlikely(cond bool) bool { return cond }
