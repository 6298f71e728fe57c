//go:build (!amd64 && !arm64) || purego

package half

import "github.com/x448/float16"

func widenMost([]float32, []float16.Float16) int  { return 0 }
func narrowMost([]float16.Float16, []float32) int { return 0 }
