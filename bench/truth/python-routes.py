"""Prints the route table that Flask or Django builds for the application on PYTHONPATH."""
import inspect
import json
import os
import sys


def name_of(view):
    return (getattr(view, "view_class", None) or inspect.unwrap(view)).__name__


def flask_routes():
    from ihatemoney.run import create_app

    class Settings:
        SQLALCHEMY_DATABASE_URI = "sqlite://"
        SECRET_KEY = "bench"

    app = create_app(Settings, instance_path=os.getcwd())
    for rule in app.url_map.iter_rules():
        # Flask adds the route for static files by itself.
        if rule.endpoint != "static":
            yield from (f"{method} {rule.rule} {name_of(app.view_functions[rule.endpoint])}" for method in rule.methods)


def django_routes():
    import django
    from django.conf import settings
    from django.urls import get_resolver

    apps = ["django.contrib." + name for name in ("auth", "contenttypes", "sites")]
    apps += ["allauth", "allauth.account", "allauth.socialaccount", "django_mailman3", "postorius"]
    settings.configure(INSTALLED_APPS=apps, MIDDLEWARE=["allauth.account.middleware.AccountMiddleware"])
    django.setup()

    def walk(patterns, prefix):
        for entry in patterns:
            path = prefix + str(entry.pattern).removeprefix("^").removesuffix("$")
            if hasattr(entry, "url_patterns"):
                yield from walk(entry.url_patterns, path)
            else:
                yield f"ANY {path} {name_of(entry.callback)}"

    return walk(get_resolver("postorius.urls").url_patterns, "/")


print(json.dumps(list({"flask": flask_routes, "django": django_routes}[sys.argv[1]]())))
