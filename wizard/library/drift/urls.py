from django.urls import path

from wizard.library.drift import views

urlpatterns = [
    path("link-task/", views.link_task, name="link-task"),
    path("unlink-task/", views.unlink_task, name="unlink-task"),
]
