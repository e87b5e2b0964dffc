package expression

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"encoding/base64"
	"fmt"
	"reflect"
)

const (
	digits  = "0123456789"
	letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	symbols = " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
)

// unseedable are the functions whose libraries take no source of randomness but the host's.
var unseedable = []string{
	"bcrypt", "htpasswd", "genPrivateKey", "genCA", "genCAWithKey", "genSelfSignedCert", "genSelfSignedCertWithKey", "genSignedCert", "genSignedCertWithKey",
}

// randomFunctions stand in for those of sprig that draw on the host's randomness.
func (e *Evaluator) randomFunctions() map[string]any {
	functions := map[string]any{
		"randInt":      func(low, high int) int { return low + e.random.IntN(high-low) },
		"randAlpha":    e.drawing(letters),
		"randAlphaNum": e.drawing(letters + digits),
		"randNumeric":  e.drawing(digits),
		"randAscii":    e.drawing(letters + digits + symbols),
		"randBytes":    func(count int) string { return base64.StdEncoding.EncodeToString(e.bytes(count)) },
		"uuidv4":       e.uuid,
		"encryptAES":   e.encrypt,
		"shuffle": func(text string) string {
			runes := []rune(text)
			e.random.Shuffle(len(runes), func(i, j int) { runes[i], runes[j] = runes[j], runes[i] })
			return string(runes)
		},
	}
	if e.onPlaceholder != nil {
		for _, name := range unseedable {
			functions[name] = e.placeholder(name)
		}
	}
	return functions
}

func (e *Evaluator) drawing(alphabet string) func(count int) string {
	return func(count int) string {
		text := make([]byte, max(0, count))
		for i := range text {
			text[i] = alphabet[e.random.IntN(len(alphabet))]
		}
		return string(text)
	}
}

func (e *Evaluator) bytes(count int) []byte {
	drawn := make([]byte, count)
	_, _ = e.entropy.Read(drawn) // It never fails.
	return drawn
}

func (e *Evaluator) uuid() string {
	id := e.bytes(16)
	id[6], id[8] = id[6]&0x0f|0x40, id[8]&0x3f|0x80 // The version and the variant.
	return fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:])
}

// encrypt writes what sprig.decryptAES reads: AES-256 in CBC mode, with the initialisation vector in front.
func (e *Evaluator) encrypt(password, text string) (string, error) {
	var key [32]byte
	copy(key[:], password)
	block, err := aes.NewCipher(key[:])
	if err != nil || text == "" {
		return "", err
	}
	padding := aes.BlockSize - len(text)%aes.BlockSize
	vector, content := e.bytes(aes.BlockSize), append([]byte(text), bytes.Repeat([]byte{byte(padding)}, padding)...)
	cipher.NewCBCEncrypter(block, vector).CryptBlocks(content, content)
	return base64.StdEncoding.EncodeToString(append(vector, content...)), nil
}

// placeholder returns a function of the same type. Its result is text, or a certificate whose fields are.
func (e *Evaluator) placeholder(name string) any {
	signature := reflect.TypeOf(stock()[name])
	return reflect.MakeFunc(signature, func([]reflect.Value) []reflect.Value {
		e.onPlaceholder("sprig." + name)
		results := make([]reflect.Value, signature.NumOut())
		for i := range results {
			results[i] = reflect.New(signature.Out(i)).Elem()
		}
		text := fmt.Sprintf("placeholder-%x", e.bytes(8))
		if first := results[0]; first.Kind() == reflect.String {
			first.SetString(text)
		} else {
			for i := range first.NumField() {
				first.Field(i).SetString(text)
			}
		}
		return results
	}).Interface()
}
