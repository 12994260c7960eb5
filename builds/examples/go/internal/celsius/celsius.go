// Package celsius holds temperatures in hundredths of a degree, so that they compare exactly (C2).
package celsius

import (
	"math"
	"strconv"
)

// Temp is a temperature, or a difference of two, in hundredths of a degree.
type Temp int

// Degree is one degree Celsius.
const Degree Temp = 100

// From rounds finite degrees to the nearest hundredth. Absurd values saturate.
func From(degrees float64) Temp {
	return Temp(math.Round(max(-1e6, min(degrees, 1e6)) * 100))
}

// Mean divides a sum by a count, to the nearest hundredth.
func Mean(sum Temp, count int) Temp {
	return Temp(math.Round(float64(sum) / float64(count)))
}

// MarshalJSON writes the value in degrees.
func (t Temp) MarshalJSON() ([]byte, error) {
	return strconv.AppendFloat(nil, float64(t)/100, 'f', -1, 64), nil
}
