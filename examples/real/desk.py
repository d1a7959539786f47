"""A tiny help desk on SQLite, which stands for your own application: python3 desk.py DATABASE PORT"""
import html
import sqlite3
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

database, port = sys.argv[1:]
ROW = "<li>{1}: {2} <form method=post action=/{0}><button>Close {0}</button></form>"


def sql(statement, *values):
    with sqlite3.connect(database) as connection:
        return connection.execute(statement, values).fetchall()


class Desk(BaseHTTPRequestHandler):
    def do_GET(self):
        rows = [ROW.format(id, html.escape(title), state) for id, title, state in sql("SELECT * FROM tickets")]
        self.send_response(200)
        self.send_header("content-type", "text/html")
        self.end_headers()
        self.wfile.write(f"<title>Tickets</title><ul>{''.join(rows)}</ul>".encode())

    def do_POST(self):
        sql("UPDATE tickets SET state = 'closed' WHERE id = ?", self.path[1:])
        self.send_response(303)
        self.send_header("location", "/")
        self.end_headers()


sql("CREATE TABLE IF NOT EXISTS tickets (id INTEGER PRIMARY KEY, title TEXT, state TEXT DEFAULT 'open')")
ThreadingHTTPServer(("127.0.0.1", int(port)), Desk).serve_forever()
