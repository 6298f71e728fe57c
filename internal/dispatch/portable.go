//go:build !amd64 || purego

package dispatch

// Assembly reports whether the CPU can run the generated assembly. This build has none.
const Assembly = false
