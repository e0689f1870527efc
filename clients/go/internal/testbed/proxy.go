package testbed

import (
	"bytes"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// Proxy passes TCP connections on loopback to a server.
type Proxy struct {
	Address     string
	RepliesLost atomic.Int32

	marker atomic.Pointer[string]
	links  sync.Map
}

type link struct {
	client, server   net.Conn
	doomed, silenced atomic.Bool
}

func (l *link) close() {
	l.client.Close()
	l.server.Close()
}

// NewProxy starts a proxy that lasts as long as the test.
func NewProxy(t *testing.T, upstream string) *Proxy {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	proxy := &Proxy{Address: listener.Addr().String()}
	t.Cleanup(func() {
		listener.Close()
		proxy.Cut()
	})
	go proxy.accept(listener, upstream)
	return proxy
}

// LoseNextReplyTo delivers the next request that holds this text, and hangs up in place of its reply.
func (p *Proxy) LoseNextReplyTo(marker string) { p.marker.Store(&marker) }

// Cut closes the present connections.
func (p *Proxy) Cut() {
	for each := range p.links.Range {
		each.(*link).close()
	}
}

// GoSilent keeps the present connections open, and passes nothing more along them.
func (p *Proxy) GoSilent() {
	for each := range p.links.Range {
		each.(*link).silenced.Store(true)
	}
}

func (p *Proxy) accept(listener net.Listener, upstream string) {
	for {
		client, err := listener.Accept()
		if err != nil {
			return
		}
		server, err := net.Dial("tcp", upstream)
		if err != nil {
			client.Close()
			continue
		}
		l := &link{client: client, server: server}
		p.links.Store(l, nil)
		go p.pump(l, client, server)
		go p.pump(l, server, client)
	}
}

func (p *Proxy) pump(l *link, source, sink net.Conn) {
	defer l.close()
	buffer := make([]byte, 1<<16)
	for {
		size, err := source.Read(buffer)
		if err != nil {
			return
		}
		data := buffer[:size]
		if marker := p.marker.Load(); source == l.client && marker != nil && bytes.Contains(data, []byte(*marker)) {
			p.marker.Store(nil)
			l.doomed.Store(true)
		} else if source == l.server && l.doomed.Load() {
			// Give the server time to act on the request, whatever this reply was for.
			time.Sleep(200 * time.Millisecond)
			p.RepliesLost.Add(1)
			return
		}
		if !l.silenced.Load() {
			if _, err := sink.Write(data); err != nil {
				return
			}
		}
	}
}
