package payload

import "testing"

func TestBareNumbers(t *testing.T) {
	for text, want := range map[string]float64{"21": 21, "-3.5": -3.5, "2e1": 20} {
		if got, ok := Number([]byte(text)); !ok || got != want {
			t.Errorf("%q gave %v, %v", text, got, ok)
		}
	}
	for _, text := range []string{"", `"21"`, "21,5", "21 C", "0x15", "NaN", "1e999", "true", "null"} {
		if _, ok := Number([]byte(text)); ok {
			t.Errorf("accepted %q", text)
		}
	}
}
