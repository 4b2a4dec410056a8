from django.contrib.auth.views import LogoutView
from django.urls import path

from wizard.accounts import views
from wizard.accounts.signin import SignIn

urlpatterns = [
    path("", views.account, name="account"),
    path("sign-in/", SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("join/", views.join, name="join"),
    path("tokens/<int:pk>/revoke/", views.revoke_token, name="revoke-token"),
    path("people/", views.people, name="people"),
    path("people/<int:pk>/reset/", views.reset_password, name="reset-password"),
    path("links/<int:pk>/cancel/", views.cancel_link, name="cancel-link"),
]
