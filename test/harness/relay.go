package harness

import (
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"

	"k8s.io/client-go/rest"
)

// Hook sees a request of a controller to the API server. It passes the request on by calling next, and may
// instead, or as well, delay it, answer it or kill the controller.
type Hook func(w http.ResponseWriter, r *http.Request, next http.Handler)

// relay is one controller's way to the API server.
type relay struct {
	server *httptest.Server
	config *rest.Config
	cut    atomic.Bool
	hook   atomic.Pointer[Hook]
}

// startRelay starts a relay. last, which may be nil, sees what the relay's own hook passes on.
func startRelay(upstream *rest.Config, last Hook) (*relay, error) {
	target, err := url.Parse(upstream.Host)
	if err != nil {
		return nil, err
	}
	quiet := log.New(io.Discard, "", 0)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.FlushInterval, proxy.ErrorLog = -1, quiet
	proxy.ErrorHandler = func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) }
	proxy.Transport, err = rest.TransportFor(rest.AnonymousClientConfig(upstream))
	if err != nil {
		return nil, err
	}

	var next http.Handler = proxy
	if last != nil {
		next = http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) { last(w, req, proxy) })
	}
	r := &relay{config: rest.CopyConfig(upstream)}
	r.server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		switch hook := r.hook.Load(); {
		case r.cut.Load():
			panic(http.ErrAbortHandler)
		case hook != nil && *hook != nil:
			(*hook)(w, req, next)
		default:
			next.ServeHTTP(w, req)
		}
	}))
	r.server.EnableHTTP2, r.server.Config.ErrorLog = true, quiet
	r.server.StartTLS()
	r.config.Host = r.server.URL
	r.config.CAData = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: r.server.Certificate().Raw})
	return r, nil
}

func (r *relay) close() {
	r.server.CloseClientConnections()
	r.server.Close()
}
